import "./drafts.css";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { Link, type Location, useBlocker } from "react-router";
import { links } from "../shell/links";
import { Choices } from "../ui/Choices";
import { FormDialog } from "../ui/FormDialog";
import { Notice } from "../ui/Notice";
import { Time } from "../ui/Time";
import { useParameter } from "../ui/useParameter";
import { ResultBar, SaveBar } from "./Bars";
import { FileManaged } from "./FileManaged";
import { Review } from "./Review";
import type { Draft } from "./useDraft";
import { YamlView } from "./YamlView";

/** A form's sections are chosen by this parameter, and share one draft. */
export const SECTION_PARAMETER = "section";

type Seed = "template" | "copying";

const WITHIN_A_FORM = [SECTION_PARAMETER, "view", "template", "copying"];

type Props = {
  draft: Draft;
  notices?: ReactNode;
  /** Above the form, and hidden with it in the YAML view. */
  tools?: ReactNode;
  children: ReactNode;
};

/** A form over a draft, or the same draft as YAML. Its bar appears with the first edit, and leads to the plan. */
export function DraftForm({ draft, notices, tools, children }: Props) {
  const [view, setView] = useParameter("view");
  const yaml = view === "yaml";
  return (
    <div className="stack">
      {draft.denied && <Notice tone="neutral">You can read these settings but not change them. {draft.denied}</Notice>}
      {notices}
      <div className="row draft-tools">
        {!yaml && tools}
        <div className="row">
          {draft.base.fileManaged && <FileManaged />}
          <Choices
            label="View"
            value={yaml ? view : ""}
            options={[
              ["", "Form"],
              ["yaml", "YAML"],
            ]}
            onChange={setView}
          />
        </div>
      </div>
      {yaml ? <YamlView draft={draft} /> : children}
      <LastChange draft={draft} />
      {draft.unsaved && <SaveBar draft={draft} />}
      {draft.unsaved && <LeavingGuard />}
      {draft.reviewing && <Review draft={draft} />}
      {draft.result && <ResultBar result={draft.result} onDismiss={draft.dismiss} />}
    </div>
  );
}

/** Starts a draft from a parameter of the address, once: it is then taken out, so that a reload does not edit again. */
export function useSeed(draft: Draft, parameter: Seed, sow: (value: string) => void) {
  const [value, setValue] = useParameter(parameter);
  const start = useEffectEvent((seed: string) => {
    if (!draft.denied) sow(seed);
    setValue("");
  });
  useEffect(() => {
    if (value) start(value);
  }, [value]);
}

function LastChange({ draft: { id, base } }: { draft: Draft }) {
  const change = base.lastChange;
  return (
    change && (
      <p className="muted small">
        {change.author} last changed {id.name} at <Time at={change.time} />, in{" "}
        <Link to={links.revision(change.number)}>revision {change.number}</Link>
        {change.comment ? `: “${change.comment}”` : "."} <Link to={links.history(id)}>All its changes</Link>
      </p>
    )
  );
}

function formAt({ pathname, search }: Location): string {
  const parameters = new URLSearchParams(search);
  for (const name of [...parameters.keys()]) {
    if (WITHIN_A_FORM.includes(name) || name.endsWith("offset")) parameters.delete(name);
  }
  return `${pathname}?${parameters}`;
}

function LeavingGuard() {
  const blocker = useBlocker(({ currentLocation, nextLocation }) => formAt(currentLocation) !== formAt(nextLocation));
  useEffect(() => {
    const ask = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, []);
  return (
    blocker.state === "blocked" && (
      <FormDialog
        title="Leave without saving?"
        about="Your changes on this page will be lost."
        submit="Leave"
        danger
        onSubmit={blocker.proceed}
        onClose={blocker.reset}
      />
    )
  );
}
