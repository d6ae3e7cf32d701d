import { useMutation, useQuery } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { http } from "../api/client";
import { statusOf } from "../api/problem";
import { ASKED_ONCE, PlanDialog } from "../plan/PlanDialog";
import { DialogButton } from "../ui/DialogButton";
import { announce } from "../ui/Toasts";
import { type RevisedKind, useEntryDenial } from "./entries";

const DELETING = { verb: "Delete", done: "Deleted" };

/** `wording` is for an entry whose deletion people know by another word, such as ending a waiver. */
type Props = { kind: RevisedKind; name: string; wording?: typeof DELETING; consequence?: string; onDeleted?(): void };

/** A button that deletes an entry, after showing the plan of that. */
export function DeleteEntry({ children, ...props }: Props & { children?: ReactNode }) {
  return (
    <DialogButton
      icon={props.wording ? undefined : Trash2}
      aria-label={props.wording && `${props.wording.verb} the ${props.kind} ${props.name}`}
      denied={useEntryDenial(props)}
      dialog={(close) => <Deletion {...props} onClose={close} />}
    >
      {children ?? (props.wording ?? DELETING).verb}
    </DialogButton>
  );
}

/** Deletes the entry as it was when it was planned, so that a change made meanwhile is not lost unseen. */
function Deletion({
  kind,
  name,
  wording: { verb, done } = DELETING,
  consequence,
  onDeleted,
  onClose,
}: Props & { onClose(): void }) {
  const path = `/api/v1/policies/${kind}s/{name}` as const;
  const plan = useQuery({
    queryKey: ["deletion plan", kind, name],
    queryFn: async () => {
      const stored = await http.GET(path, { params: { path: { name } } });
      const { data } = await http.GET("/api/v1/drafts/{kind}/{name}/deletion-plan", {
        params: { path: { kind, name } },
      });
      if (!data) throw new Error("The plan is empty.");
      return { ...data, revision: stored.data?.revision };
    },
    ...ASKED_ONCE,
  });
  const deletion = useMutation({
    mutationFn: async (comment: string) => {
      await http.DELETE(path, { params: { path: { name }, query: { revision: plan.data?.revision, comment } } });
      // At once, since this dialog may go with the entry when the page refreshes.
      announce(`${done} the ${kind} ${name}.`);
      onClose();
      onDeleted?.();
    },
    onError: (error) => statusOf(error) === 409 && plan.refetch(),
  });
  return (
    <PlanDialog
      title={`${verb} the ${kind} ${name}?`}
      about={consequence}
      plan={plan}
      submit={verb}
      danger
      busy={deletion.isPending}
      error={deletion.error}
      onSubmit={deletion.mutate}
      onClose={onClose}
    />
  );
}
