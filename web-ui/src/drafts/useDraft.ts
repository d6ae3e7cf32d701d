import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Refused, statusOf } from "../api/problem";
import type { Canary, Plan, Revision } from "../api/schema";
import { addEdit, applyEdits, differences, type Edit, editsBetween, type Path, textOf, valueAt } from "./edits";
import { type EntryId, type Stored, useEntryDenial } from "./entries";
import { useRefusals } from "./parsing";

export type { Stored };

type Source<E> = EntryId & {
  stored: Stored<E>;
  read(): Promise<Stored<E> | undefined>;
  write(entry: E, query: { revision: number; comment: string }): Promise<{ data?: Stored<E> }>;
};

/** What is being typed in the YAML view. The edits follow it only once the server has read it. */
type Typed = { text: string; read: boolean };

type Open<E> = {
  base: Stored<E>;
  edits: Edit[];
  yaml?: Typed;
  /** Set once someone else has saved: the entry as it was before they did. */
  overtaken?: { from: E; by?: Revision | null };
};

/** What became of the last draft. */
export type Result = { revision: number; plan: Plan } | { canary: Canary };

/** Sends a draft somewhere. `revision` is that of the stored entry that the draft lies over. */
export type Send = (revision: number) => Promise<Result>;

export type Draft<E = unknown> = Omit<ReturnType<typeof useDraft<unknown>>, "entry"> & { entry: E };

/** Edits one entry. It follows the stored entry until the first edit, and from then on says what others change. */
export function useDraft<E>({ kind, name, stored, read, write }: Source<E>) {
  const [open, setOpen] = useState<Open<E>>();
  const [reviewing, setReviewing] = useState(false);
  const [result, setResult] = useState<Result>();
  const base = open?.base ?? stored;
  const edits = open?.edits ?? [];
  const entry = applyEdits(base.entry, edits);
  const changes = differences(base.entry, entry);
  const unread = open?.yaml?.read === false;
  const refusals = useRefusals({ kind, name }, entry, edits.length > 0);
  const denial = useEntryDenial({ kind, name });
  const denied = stored.builtIn && kind === "template" ? "A built-in template is fixed: change a copy of it." : denial;

  function layOver(theirs: Stored<E>) {
    setOpen(
      (now) =>
        now && {
          base: theirs,
          edits: now.edits,
          overtaken: { from: now.overtaken?.from ?? now.base.entry, by: theirs.lastChange },
        },
    );
  }

  /** Tells whether someone else had saved. */
  async function catchUp(): Promise<boolean> {
    const theirs = await read().catch((error) => {
      // Not stored yet; or deleted, which the save will be told.
      if (statusOf(error) !== 404) throw error;
      return undefined;
    });
    const moved = theirs !== undefined && theirs.revision !== base.revision;
    if (moved) layOver(theirs);
    return moved;
  }

  const sending = useMutation({
    mutationFn: async (send: Send) => {
      try {
        return await send(base.revision);
      } catch (error) {
        if (error instanceof Refused && error.problem.code === "stale-entry" && (await catchUp())) return null;
        throw error;
      }
    },
    onSuccess: (sent) => {
      if (!sent) return;
      setOpen(undefined);
      setReviewing(false);
      setResult(sent);
    },
  });

  // Not under a plan that is being read, nor under text that is being typed: the review catches up by itself.
  if (open && !reviewing && !sending.isPending && stored.revision > base.revision) {
    if (!open.yaml) layOver(stored);
    else if (edits.length === 0 && !unread) setOpen(undefined);
  }

  function change(next: (now: Open<E>) => Open<E> | undefined) {
    // What is on its way cannot be called back, and ends the draft when it lands.
    if (sending.isPending) return;
    if (sending.isError) sending.reset();
    setResult(undefined);
    setOpen((now) => {
      const after = next(now ?? { base, edits: [] });
      return after && (after.edits.length > 0 || after.yaml) ? after : undefined;
    });
  }

  return {
    id: { kind, name },
    entry,
    edits,
    changes,
    /** As last seen, without the edits. */
    base: base as Stored<unknown>,
    yaml: open?.yaml,
    unsaved: edits.length > 0 || unread,
    conflict: open?.overtaken && { by: open.overtaken.by, changes: differences(open.overtaken.from, base.entry) },
    denied,
    errors: refusals,
    textAt: (path: Path) =>
      edits.findLast((edit) => JSON.stringify(edit.path) === JSON.stringify(path))?.text ??
      textOf(valueAt(entry, path)),
    edit(path: Path, text: string, value: unknown = text.trim() || undefined) {
      change((now) => ({ ...now, yaml: undefined, edits: addEdit(now.base.entry, now.edits, { path, text, value }) }));
    },
    replace(whole: unknown) {
      change((now) => ({ ...now, yaml: undefined, edits: editsBetween(now.base.entry, whole) }));
    },
    typeYaml(text: string) {
      change((now) => ({ ...now, yaml: { text, read: false } }));
    },
    /** Takes the server's reading of some YAML, unless more has been typed since. */
    readYaml(text: string, whole: unknown) {
      setOpen((now) => {
        if (now?.yaml?.text !== text) return now;
        return { ...now, yaml: { text, read: true }, edits: editsBetween(now.base.entry, whole) };
      });
    },
    discard: () => change(() => undefined),

    reviewing,
    review: () => setReviewing(edits.length > 0 && !unread),
    closeReview: () => setReviewing(false),
    catchUp,
    sending,
    saveWith:
      (plan: Plan, comment: string): Send =>
      async (revision) => ({ plan, revision: (await write(entry, { revision, comment })).data?.revision ?? revision }),
    result,
    dismiss: () => setResult(undefined),
  };
}
