import "./plan.css";
import { Minus, Pencil, Plus } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import type { Action, Drift, EntryDiff, Plan, PolicyDiff, Refusal } from "../api/schema";
import { Findings } from "../lint/Findings";
import { Badge, type Look } from "../ui/Badge";
import { Button } from "../ui/Button";
import { count, number } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Time } from "../ui/Time";
import { Causes } from "./Causes";
import { FieldChanges } from "./FieldChanges";
import { Shift, Trend, WorstCase } from "./WorstCase";

const SHOWN_AT_FIRST = 6;

export const ACTION_LOOKS = {
  created: { label: "created", icon: Plus, tone: "good" },
  updated: { label: "updated", icon: Pencil, tone: "neutral" },
  deleted: { label: "deleted", icon: Minus, tone: "bad" },
} satisfies Record<Action, Look>;

/** All that a plan says, whether of a draft, a file, a rollback or two revisions. It has no links, so fits a dialog. */
export function PlanView({ plan }: { plan: Plan }) {
  const { totals } = plan;
  const reachesRoutes = totals.policies > 0 || totals.loads > 0;
  // A warning must be seen without scrolling; notes can wait.
  const warns = plan.findings.some(({ severity }) => severity === "warning");
  const lint = (
    <Part title="Lint" about="No finding stops a save." items={plan.findings} of={totals.findings}>
      {(findings) => <Findings findings={findings} />}
    </Part>
  );
  return (
    <div className="plan">
      {plan.refusals.length > 0 && <Refusals refusals={plan.refusals} />}
      {!plan.changed && plan.refusals.length === 0 && (
        <Notice tone="info">
          {totals.entries > 0 ? "Only the wording differs: what is in force stays the same." : "Nothing differs."}
        </Notice>
      )}
      {totals.canaries > 0 && <EndedCanaries plan={plan} />}
      {reachesRoutes && <Figures plan={plan} />}
      <Part title="Drift" about="Changes made outside files, which this undoes." items={plan.drift} of={totals.drift}>
        {(drift) => drift.map((each) => <Drifted key={`${each.kind} ${each.name} ${each.revision}`} drift={each} />)}
      </Part>
      <Part title="What is written" items={plan.entries} of={totals.entries}>
        {(entries) => entries.map((entry) => <Written key={`${entry.kind} ${entry.name}`} entry={entry} />)}
      </Part>
      {warns && lint}
      <Part title="Policies in force" items={plan.policies} of={totals.policies}>
        {(policies) =>
          policies.map((policy) => (
            <div key={nameOf(policy)} className="plan-row">
              <strong>{nameOf(policy)}</strong>
              <FieldChanges fields={policy.fields} />
            </div>
          ))
        }
      </Part>
      <Part
        title="Worst case"
        about="The most attempts that one request can send a target, if nothing stops a retry. Marked retries add up; others multiply."
        items={plan.loads}
        of={totals.loads}
      >
        {(loads) => <WorstCase loads={loads} />}
      </Part>
      <Part title="Live agents" items={plan.agents} of={totals.agentServices}>
        {(services) => (
          <p className="row">
            {services.map(({ service, agents }) => (
              <Badge key={service} label={`${service}: ${count(agents, "agent")}`} />
            ))}
          </p>
        )}
      </Part>
      {!warns && lint}
      <Part title="Kept" about="Stored, not in the file, and left as it is." items={plan.kept} of={totals.kept}>
        {(paths) => paths.map((path) => <code key={path}>{path}</code>)}
      </Part>
    </div>
  );
}

function nameOf({ caller, target, operation }: PolicyDiff): string {
  const route = `${caller ?? "(any other caller)"} › ${target ?? "(any other target)"}`;
  return operation ? `${route} · ${operation}` : route;
}

function Refusals({ refusals }: { refusals: Refusal[] }) {
  return (
    <Notice tone="bad">
      <strong>This would be refused.</strong>
      <Causes errors={refusals} />
    </Notice>
  );
}

function EndedCanaries({ plan: { canaries, totals } }: { plan: Plan }) {
  const named = canaries.slice(0, SHOWN_AT_FIRST).map(({ id, service }) => `canary ${id} of ${service}`);
  const others = totals.canaries - named.length;
  return (
    <Notice tone="warning">
      <strong>Saving this ends {count(totals.canaries, "running canary", "running canaries")}:</strong>{" "}
      {named.join(", ")}
      {others > 0 && ` and ${number(others)} more`}. What is being tried there is dropped.
    </Notice>
  );
}

function Figures({ plan: { totals, loads } }: { plan: Plan }) {
  const [steepest] = loads;
  return (
    <dl className="facts plan-figures">
      <div>
        <dt>Routes affected</dt>
        <dd>{number(totals.routes)}</dd>
      </div>
      <div>
        <dt>Live agents affected</dt>
        <dd>{number(totals.agents)}</dd>
      </div>
      {steepest && (
        <div>
          <dt>Worst case at {steepest.target}</dt>
          <dd className="row">
            <Shift load={steepest} which="attempts" /> <Trend load={steepest} />
          </dd>
        </div>
      )}
      <div>
        <dt>Lint findings</dt>
        <dd>{number(totals.findings)}</dd>
      </div>
    </dl>
  );
}

function Written({ entry: { kind, name, action, fields, fieldCount } }: { entry: EntryDiff }) {
  return (
    <div className="plan-row">
      <p>
        <span className="muted">{kind}</span> <strong>{name}</strong>{" "}
        {action !== "updated" && <Badge {...ACTION_LOOKS[action]} />}
      </p>
      <FieldChanges fields={fields} total={fieldCount} />
    </div>
  );
}

function Drifted({ drift: { kind, name, author, time, comment, revision, fields, fieldCount } }: { drift: Drift }) {
  return (
    <Notice tone="warning">
      <p>
        {author} changed the {kind} <strong>{name}</strong> at <Time at={time} />
        {revision != null && `, in revision ${revision}`}
        {comment ? `: “${comment}”` : "."}
      </p>
      <FieldChanges fields={fields} total={fieldCount} />
    </Notice>
  );
}

type PartProps<T> = { title: string; about?: string; items: T[]; of: number; children(shown: T[]): ReactNode };

/** One of a plan's lists, which holds the first `items` of a total. */
function Part<T>({ title, about, items, of: total, children }: PartProps<T>) {
  const id = useId();
  const [open, setOpen] = useState(false);
  if (total === 0) return null;
  const shown = open ? items : items.slice(0, SHOWN_AT_FIRST);
  return (
    <section className="plan-part" aria-labelledby={id}>
      <div>
        <h3 id={id}>{title}</h3>
        {about && <p className="muted small">{about}</p>}
      </div>
      {children(shown)}
      {total > SHOWN_AT_FIRST && (
        <p className="row muted small">
          Showing {number(shown.length)} of {number(total)}.
          {items.length > SHOWN_AT_FIRST && (
            <Button aria-expanded={open} onClick={() => setOpen(!open)}>
              {open ? "Show fewer" : items.length === total ? "Show all" : `Show the first ${number(items.length)}`}
            </Button>
          )}
        </p>
      )}
    </section>
  );
}
