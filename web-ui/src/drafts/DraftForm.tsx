import "./drafts.css";
import { type ReactNode, useEffect, useState } from "react";
import { type Location, useBlocker } from "react-router";
import { messageOf } from "../api/problem";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/FormDialog";
import { count } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Time } from "../ui/Time";
import { type Difference, startsWith } from "./edits";
import type { Conflict, Draft } from "./useDraft";

export const COMMENT_ID = "draft-comment";

/** A form over a draft. Its bar appears with the first edit, and shows what will be saved. */
export function DraftForm({ draft, children }: { draft: Draft; children: ReactNode }) {
  return (
    <div className="stack">
      {draft.denied && <Notice tone="neutral">You can read these settings but not change them. {draft.denied}</Notice>}
      {children}
      {draft.edits.length > 0 && <SaveBar draft={draft} />}
    </div>
  );
}

function SaveBar({ draft }: { draft: Draft }) {
  const [comment, setComment] = useState("");
  const { changes, conflict, saving } = draft;
  return (
    <form
      className="save-bar card"
      aria-label="Unsaved changes"
      onSubmit={(event) => {
        event.preventDefault();
        saving.mutate(comment);
      }}
    >
      {conflict && <TheirChange conflict={conflict} mine={changes} />}
      {saving.error && <Notice tone="bad">Not saved. {messageOf(saving.error)}</Notice>}
      <div className="save-row">
        <details>
          <summary>{count(changes.length, "unsaved change")}</summary>
          <Changes changes={changes} />
        </details>
        <input
          id={COMMENT_ID}
          aria-label="Comment"
          placeholder="Comment"
          value={comment}
          onChange={(event) => setComment(event.target.value)}
        />
        <Button onClick={draft.discard}>Discard</Button>
        <Button type="submit" look="primary" busy={saving.isPending} denied={draft.denied}>
          Save
        </Button>
      </div>
      <LeavingGuard />
    </form>
  );
}

function TheirChange({ conflict: { by, changes }, mine }: { conflict: Conflict; mine: Difference[] }) {
  return (
    <div role="alert">
      <Notice tone="warning">
        <p>
          <strong>Not saved: {by ? `${by.author} saved first` : "this entry was deleted meanwhile"}</strong>
          {by && (
            <>
              , at <Time at={by.time} /> in revision {by.number}
              {by.comment && ` (“${by.comment}”)`}
            </>
          )}
          . Your edits are kept, on top of theirs. Save again to apply them.
        </p>
        <Changes changes={changes} replacedBy={mine} />
      </Notice>
    </div>
  );
}

function Changes({ changes, replacedBy = [] }: { changes: Difference[]; replacedBy?: Difference[] }) {
  return (
    <ul className="changes">
      {changes.map(({ path, before, after }) => (
        <li key={JSON.stringify(path)}>
          <code>{path.join(".")}</code>: {before || "not set"} → {after || "not set"}
          {replacedBy.some((other) => startsWith(path, other.path)) && <strong> (your edit replaces this)</strong>}
        </li>
      ))}
    </ul>
  );
}

/** A form's sections are chosen by this parameter, and share one draft. */
export const SECTION_PARAMETER = "section";

function formAt({ pathname, search }: Location): string {
  const parameters = new URLSearchParams(search);
  parameters.delete(SECTION_PARAMETER);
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
