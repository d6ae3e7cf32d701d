import "./policy.css";
import type { ReactNode } from "react";
import type { SectionPreview } from "../api/schema";
import type { Draft } from "../drafts/useDraft";
import { Card } from "../ui/Card";
import { capitalised, count, retriesAndAttempts } from "../ui/format";
import { Notice } from "../ui/Notice";
import { limitOf } from "./PolicyFields";
import { TimelineChart } from "./TimelineChart";

type Props = { draft: Draft; preview: SectionPreview };

/** A form, and beside it what the draft comes to. That stays in view, over whatever else is in the `aside`. */
export function WithOutcome({ aside, children, ...outcome }: Props & { aside?: ReactNode; children: ReactNode }) {
  return (
    <div className="editor">
      <div className="stack">{children}</div>
      <div className="stack editor-aside">
        <Outcome {...outcome} />
        {aside}
      </div>
    </div>
  );
}

/** What the draft comes to, as the server resolves it. */
function Outcome({ draft, preview: { effective, timeline } }: Props) {
  const faulty = [...new Set(draft.errors.map(({ field }) => field))];
  const source = effective?.values.find(({ field }) => field === "retries")?.source;
  return (
    <Card title={draft.edits.length > 0 ? "With your changes" : "As it stands"}>
      {faulty.length > 0 && (
        <Notice tone="warning">
          {count(faulty.length, "field")} to correct before this can be saved: <code>{faulty.join(", ")}</code>
        </Notice>
      )}
      {faulty.length === 0 && effective && (
        <>
          <div>
            <p className="outcome">{retriesAndAttempts(effective.retries)}</p>
            <p className="muted small">
              {draft.id.kind === "template"
                ? "At most, over the built-in values and under no cap."
                : `At most, for a failing call (${source}). ${limitOf(effective)}`}
            </p>
          </div>
          {timeline && <TimelineChart timeline={timeline} />}
          {effective.notes.map((note) => (
            <Notice key={note} tone="info">
              {capitalised(note)}.
            </Notice>
          ))}
        </>
      )}
    </Card>
  );
}
