import { ArrowDown, ArrowUp, Equal } from "lucide-react";
import type { Load, LoadDiff } from "../api/schema";
import { Badge } from "../ui/Badge";
import { number } from "../ui/format";
import { type Column, Table } from "../ui/Table";

type Count = "attempts" | "pathAttempts";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

/** Retries multiply, so a deep fleet's counts outgrow any column. */
const amount = (value: number) => (value < 1e6 ? number(value) : compact.format(value));

const shown = (load: Load | null | undefined, which: Count) =>
  load ? `${amount(load[which])}${load.exact ? "" : "+"}` : "no route";

export function Shift({ load: { before, after }, which }: { load: LoadDiff; which: Count }) {
  const [from, to] = [shown(before, which), shown(after, which)];
  return <span className="shift">{from === to ? to : `${from} → ${to}`}</span>;
}

export function rise({ before, after }: LoadDiff): number {
  return (after?.attempts ?? 0) - (before?.attempts ?? 0) || (after?.pathAttempts ?? 0) - (before?.pathAttempts ?? 0);
}

export function Trend({ load }: { load: LoadDiff }) {
  if (rise(load) === 0) return <Badge icon={Equal} label="Same" />;
  return rise(load) > 0 ? (
    <Badge tone="warning" icon={ArrowUp} label="More" />
  ) : (
    <Badge tone="good" icon={ArrowDown} label="Fewer" />
  );
}

function Path({ load: { path, hops } }: { load: Load }) {
  const steps = path.map(
    ({ target, retries, marked }) => `› ${target} (${retries}${retries > 0 && marked ? ", marked" : ""})`,
  );
  return <p className="muted small">{[hops > path.length ? "… ›" : "", path[0]?.caller, ...steps].join(" ")}</p>;
}

const COLUMNS: Column<LoadDiff>[] = [
  {
    name: "Target, and its worst path (retries)",
    cell: ({ target, before, after }) => {
      const load = after ?? before;
      return (
        <>
          <strong>{target}</strong>
          {load && <Path load={load} />}
        </>
      );
    },
  },
  { name: "Worst path", kind: "number", cell: (load) => <Shift load={load} which="pathAttempts" /> },
  { name: "All paths", kind: "number", cell: (load) => <Shift load={load} which="attempts" /> },
  { name: "Attempts", kind: "number", cell: (load) => <Trend load={load} /> },
];

export function WorstCase({ loads }: { loads: LoadDiff[] }) {
  return <Table label="Worst-case attempts" columns={COLUMNS} rows={loads} keyOf={({ target }) => target} />;
}
