import type { SectionPreview } from "../api/schema";
import type { Draft } from "../drafts/useDraft";
import { Card } from "../ui/Card";
import { count, retriesAndAttempts } from "../ui/format";
import { Notice } from "../ui/Notice";
import { limitOf } from "./PolicyFields";

/** What the draft comes to, as the server resolves it. */
export function Outcome({ draft, preview: { effective } }: { draft: Draft; preview: SectionPreview }) {
  const problems = new Set(draft.errors.map(({ field }) => field)).size;
  const source = effective?.values.find(({ field }) => field === "retries")?.source;
  return (
    <Card title={draft.edits.length > 0 ? "With your changes" : "As it stands"}>
      {problems > 0 && <Notice tone="warning">{count(problems, "field")} to correct before this can be saved.</Notice>}
      {problems === 0 && effective && (
        <>
          <div>
            <p className="outcome">{retriesAndAttempts(effective.retries)}</p>
            <p className="muted small">
              At most, for a failing call ({source}). {limitOf(effective)}
            </p>
          </div>
          {effective.notes.map((note) => (
            <Notice key={note} tone="info">
              {note}.
            </Notice>
          ))}
        </>
      )}
    </Card>
  );
}
