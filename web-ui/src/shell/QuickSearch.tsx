import { Box, type LucideIcon, Search, Spline } from "lucide-react";
import { type KeyboardEvent, useEffect, useEffectEvent, useId, useState } from "react";
import { createPortal } from "react-dom";
import { useNavigate } from "react-router";
import { messageOf } from "../api/problem";
import { useNames } from "../services/names";
import { useModal } from "../ui/useModal";
import { matcher } from "../ui/words";
import { links, routeName } from "./links";
import { PLACES } from "./sections";

/** Jumps to any page, service or route. Opens with / or Ctrl+K. */
export function QuickSearch() {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    function openByKey(event: globalThis.KeyboardEvent) {
      const typing = (event.target as Element).matches("input, textarea, select, [contenteditable]");
      const asked = event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !typing;
      if (!asked || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      setOpen(true);
    }
    addEventListener("keydown", openByKey);
    return () => removeEventListener("keydown", openByKey);
  }, []);
  return (
    <>
      <button
        type="button"
        className="jump"
        aria-haspopup="dialog"
        aria-keyshortcuts="/ Control+K"
        onClick={() => setOpen(true)}
      >
        <Search aria-hidden />
        Jump to…
        <kbd aria-hidden>/</kbd>
      </button>
      {open && <Finder onClose={() => setOpen(false)} />}
    </>
  );
}

type Hit = { kind: string; label: string; icon: LucideIcon; to: string };

function useHits(typed: string) {
  const { services, routes, ...state } = useNames(typed, 6);
  const named: Hit[] = [
    ...services.map((name) => ({ kind: "Service", label: name, icon: Box, to: links.service(name) })),
    ...routes.map((route) => ({ kind: "Route", label: routeName(route), icon: Spline, to: links.route(route) })),
  ];
  const hits = [...PLACES.map((place) => ({ ...place, kind: "Page" })), ...(typed.trim() ? named : [])];
  const matches = matcher(typed);
  return { hits: hits.filter(({ label }) => matches(label)), ...state };
}

function Finder({ onClose }: { onClose(): void }) {
  const dialog = useModal();
  const id = useId();
  const navigate = useNavigate();
  const [typed, setTyped] = useState("");
  const [place, setPlace] = useState(0);
  const [entered, setEntered] = useState(false);
  const { hits, settled, error } = useHits(typed);
  const active = hits[place];

  function go({ to }: Hit) {
    onClose();
    navigate(to);
  }
  // Enter may come before the answer to the last few letters, and must not pick from the one before.
  const finish = useEffectEvent(() => (active ? go(active) : setEntered(false)));
  const known = settled || active?.kind === "Page";
  useEffect(() => {
    if (entered && known) finish();
  }, [entered, known]);

  function steer(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: hits.length - 1 }[event.key];
    if (event.key === "Enter") setEntered(true);
    else if (step === undefined) return;
    else if (hits.length > 0) {
      const next = (place + step) % hits.length;
      setPlace(next);
      document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: "nearest" });
    }
    event.preventDefault();
  }

  return createPortal(
    <dialog ref={dialog} className="finder" aria-label="Jump to" closedby="any" onCancel={onClose}>
      <input
        role="combobox"
        aria-label="Service, route or page"
        placeholder="A service, a route or a page"
        aria-expanded={hits.length > 0}
        aria-controls={id}
        aria-activedescendant={active && `${id}-${place}`}
        autoCapitalize="none"
        spellCheck={false}
        value={typed}
        onKeyDown={steer}
        onChange={(event) => {
          setTyped(event.target.value);
          setPlace(0);
        }}
      />
      <div id={id} role="listbox" aria-label="Matches" hidden={hits.length === 0}>
        {hits.map((hit, index) => (
          <button
            key={hit.to}
            id={`${id}-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === place}
            onClick={() => go(hit)}
          >
            <hit.icon aria-hidden />
            <span>{hit.label}</span>
            <small className="muted">{hit.kind}</small>
          </button>
        ))}
      </div>
      <p className="muted small" aria-live="polite">
        {error ? messageOf(error) : hits.length === 0 && (settled ? "Nothing matches." : "Searching…")}
      </p>
    </dialog>,
    document.body,
  );
}
