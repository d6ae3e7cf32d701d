import { CircleCheck, X } from "lucide-react";
import { useEffect, useRef } from "react";
import { Link, Navigate } from "react-router";
import { FieldChanges } from "../plan/FieldChanges";
import { Rollout } from "../plan/Rollout";
import { links } from "../shell/links";
import { Button } from "../ui/Button";
import { count } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Time } from "../ui/Time";
import { type Difference, startsWith } from "./edits";
import type { Draft, Result } from "./useDraft";

export function SaveBar({ draft }: { draft: Draft }) {
  const unread = draft.yaml?.read === false;
  return (
    <section className="save-bar card" aria-label="Unsaved changes">
      {!draft.reviewing && <TheirChange draft={draft} />}
      <div className="save-row">
        <details>
          <summary>{unread ? "Waiting for valid YAML" : count(draft.changes.length, "unsaved change")}</summary>
          <Changes changes={draft.changes} />
        </details>
        <Button onClick={draft.discard}>Discard</Button>
        <Button look="primary" aria-haspopup="dialog" busy={unread} denied={draft.denied} onClick={draft.review}>
          Review
        </Button>
      </div>
    </section>
  );
}

/** Takes the place of the save bar, and its focus. A canary is followed on its own page. */
export function ResultBar({ result, onDismiss }: { result: Result; onDismiss(): void }) {
  const bar = useRef<HTMLElement>(null);
  useEffect(() => bar.current?.focus({ preventScroll: true }), []);
  if ("canary" in result) return <Navigate to={links.canary(result.canary.id)} />;
  const { revision, plan } = result;
  return (
    <section ref={bar} className="save-bar saved card" aria-label="Applied" tabIndex={-1}>
      <div className="save-row">
        <div className="row">
          <strong>
            <CircleCheck className="mark good" aria-hidden />{" "}
            {plan.totals.entries === 0 ? (
              "Nothing had changed."
            ) : (
              <>
                Applied as <Link to={links.revision(revision)}>revision {revision}</Link>
              </>
            )}
          </strong>
          {plan.totals.entries > 0 && <Rollout plan={plan} revision={revision} />}
        </div>
        <Button look="quiet" icon={X} aria-label="Dismiss" onClick={onDismiss} />
      </div>
    </section>
  );
}

/** What someone else saved while the draft was open. */
export function TheirChange({ draft: { conflict, changes: mine } }: { draft: Draft }) {
  if (!conflict) return null;
  const { by, changes } = conflict;
  return (
    <div role="alert">
      <Notice tone="warning">
        <p>
          <strong>{by ? `${by.author} saved first` : "This entry was deleted meanwhile"}</strong>
          {by && (
            <>
              , at <Time at={by.time} /> in revision {by.number}
              {by.comment && ` (“${by.comment}”)`}
            </>
          )}
          . Your edits are kept on top of this change, and are not saved yet.
        </p>
        <Changes changes={changes} replacedBy={mine} />
      </Notice>
    </div>
  );
}

function Changes({ changes, replacedBy = [] }: { changes: Difference[]; replacedBy?: Difference[] }) {
  return (
    <FieldChanges
      fields={changes.map(({ path, before, after }) => ({
        field: path.join("."),
        before,
        after,
        remark: replacedBy.some((mine) => startsWith(path, mine.path)) && <strong>Your edit replaces this.</strong>,
      }))}
    />
  );
}
