import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { fieldErrorsOf, statusOf } from "../api/problem";
import type { Revision } from "../api/schema";
import { useDenial } from "../session/session";
import { announce } from "../ui/Toasts";
import { addEdit, applyEdits, type Difference, differences, type Edit, type Path, textOf, valueAt } from "./edits";

export type Stored<E> = { revision: number; lastChange?: Revision | null; entry: E };

/** What was saved by someone else while this draft was open. */
export type Conflict = { by?: Revision | null; changes: Difference[] };

type Source<E> = {
  stored: Stored<E>;
  read(): Promise<Stored<E> | undefined>;
  write(entry: E, query: { revision: number; comment: string }): Promise<{ data?: Stored<E> }>;
};

export type Draft<E = unknown> = ReturnType<typeof useDraft<E>>;

/** Edits one entry. It follows the stored entry until the first edit, and from then on holds the revision it saw. */
export function useDraft<E>({ stored, read, write }: Source<E>) {
  const [open, setOpen] = useState<{ base: Stored<E>; edits: Edit[]; conflict?: Conflict }>();
  const base = open?.base ?? stored;
  const edits = open?.edits ?? [];
  const entry = applyEdits(base.entry, edits);

  const saving = useMutation({
    mutationFn: async (comment: string) => {
      try {
        return (await write(entry, { revision: base.revision, comment })).data;
      } catch (error) {
        const theirs = statusOf(error) === 409 && (await read());
        if (!theirs) throw error;
        const conflict = { by: theirs.lastChange, changes: differences(base.entry, theirs.entry) };
        setOpen((now) => now && { base: theirs, edits: now.edits, conflict });
        return undefined;
      }
    },
    onSuccess: (saved) => {
      if (!saved) return;
      // Whatever was typed while the save was on its way is still a draft.
      setOpen((now) => {
        const later = now?.edits.filter((edit) => !edits.includes(edit)) ?? [];
        return later.length > 0 ? { base: saved, edits: later } : undefined;
      });
      announce(saved.revision === base.revision ? "Nothing had changed." : `Saved as revision ${saved.revision}.`);
    },
  });

  return {
    entry,
    edits,
    changes: differences(base.entry, entry),
    conflict: open?.conflict,
    denied: useDenial("editor"),
    saving,
    errors: fieldErrorsOf(saving.error),
    textAt: (path: Path) =>
      edits.findLast((edit) => JSON.stringify(edit.path) === JSON.stringify(path))?.text ??
      textOf(valueAt(entry, path)),
    edit(path: Path, text: string, value: unknown = text.trim() || undefined) {
      if (saving.isError) saving.reset();
      const next = addEdit(base.entry, edits, { path, text, value });
      setOpen(next.length > 0 ? { ...open, base, edits: next } : undefined);
    },
    discard() {
      saving.reset();
      setOpen(undefined);
    },
  };
}
