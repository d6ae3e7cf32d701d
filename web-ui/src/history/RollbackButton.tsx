import { useMutation, useQuery } from "@tanstack/react-query";
import { History, Undo2 } from "lucide-react";
import { useNavigate } from "react-router";
import { http } from "../api/client";
import { statusOf } from "../api/problem";
import type { LaterChange } from "../api/schema";
import { type EntryId, useEntryDenial } from "../drafts/entries";
import { ASKED_ONCE, PlanDialog } from "../plan/PlanDialog";
import { links } from "../shell/links";
import { DialogButton } from "../ui/DialogButton";
import { count } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Time } from "../ui/Time";
import { announce } from "../ui/Toasts";

/** Undoes a revision, for all its entries or for one; or returns one entry to what it was in a revision. */
type Props = { undo: number; to?: undefined; entry?: EntryId } | { undo?: undefined; to: number; entry: EntryId };

function titleOf({ undo, to, entry }: Props): string {
  const what = entry && `the ${entry.kind} ${entry.name}`;
  if (undo === undefined) return `Return ${what} to revision ${to}`;
  return `Undo revision ${undo}${what ? ` for ${what}` : ""}`;
}

/** `changed` is what the revision changed, as far as is known. The plan refuses whatever else the user may not change. */
export function RollbackButton(props: Props & { changed?: EntryId[] }) {
  const { undo, entry, changed = [] } = props;
  return (
    <DialogButton
      icon={undo === undefined ? History : Undo2}
      aria-label={titleOf(props)}
      denied={useEntryDenial(...(entry ? [entry] : changed))}
      dialog={(close) => <Rollback asked={props} onClose={close} />}
    >
      {undo === undefined ? "Return" : "Undo"}
    </DialogButton>
  );
}

function Rollback({ asked, onClose }: { asked: Props; onClose(): void }) {
  const { undo, to, entry } = asked;
  const request = { undo, to, kind: entry?.kind, name: entry?.name };
  const navigate = useNavigate();
  const plan = useQuery({
    queryKey: ["rollback plan", request],
    queryFn: async () => {
      const { data } = await http.POST("/api/v1/rollback/plan", { body: request });
      if (!data) throw new Error("The plan is empty.");
      return { ...data.plan, discarded: data.discarded, seen: data.seen };
    },
    ...ASKED_ONCE,
  });
  const rollback = useMutation({
    mutationFn: async (comment: string) => {
      // With the plan's `seen`, nothing is discarded that the plan did not show.
      const { data } = await http.POST("/api/v1/rollback", { body: { ...request, seen: plan.data?.seen, comment } });
      onClose();
      announce(data?.revision == null ? "Nothing had to change." : `Rolled back, as revision ${data.revision}.`);
      if (data?.revision != null) navigate(links.revision(data.revision));
    },
    onError: (error) => statusOf(error) === 409 && plan.refetch(),
  });
  const discarded = plan.data?.discarded ?? [];
  return (
    <PlanDialog
      title={`${titleOf(asked)}?`}
      about="It is saved as a new revision. Other entries are left alone."
      plan={plan}
      submit={discarded.length > 0 ? "Discard them and roll back" : "Roll back"}
      danger={discarded.length > 0}
      busy={rollback.isPending || plan.data?.totals.entries === 0}
      error={rollback.error}
      notices={discarded.length > 0 && <Discarded changes={discarded} />}
      onSubmit={rollback.mutate}
      onClose={onClose}
    />
  );
}

function Discarded({ changes }: { changes: LaterChange[] }) {
  return (
    <Notice tone="warning">
      <strong>This discards {count(changes.length, "later change")}.</strong>
      {changes.map(({ kind, name, revision: { number, author, time, comment } }) => (
        <p key={`${kind} ${name} ${number}`}>
          Revision {number} of the {kind} {name}, by {author} at <Time at={time} />
          {comment ? `: “${comment}”` : "."}
        </p>
      ))}
    </Notice>
  );
}
