import { useQuery } from "@tanstack/react-query";
import { Check, Undo2 } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client";
import type { Canary } from "../api/schema";
import { planOf } from "../drafts/entries";
import { ASKED_ONCE, PlanDialog } from "../plan/PlanDialog";
import { useDenial } from "../session/session";
import { DialogButton } from "../ui/DialogButton";
import { Field } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { Notice } from "../ui/Notice";
import { announce } from "../ui/Toasts";
import { VERDICT_LOOKS } from "./looks";

type Props = { canary: Canary; onClose(): void };

export function EndingButtons({ canary }: { canary: Canary }) {
  const denied = useDenial("editor", canary.service);
  return (
    <>
      <DialogButton icon={Undo2} denied={denied} dialog={(close) => <RollingBack canary={canary} onClose={close} />}>
        Roll back
      </DialogButton>
      <DialogButton
        look={canary.assessment.verdict === "fine" ? "primary" : "plain"}
        icon={Check}
        denied={denied}
        dialog={(close) => <Promoting canary={canary} onClose={close} />}
      >
        Promote
      </DialogButton>
    </>
  );
}

function Promoting({ canary: { id, service, entry, assessment }, onClose }: Props) {
  const plan = useQuery({
    queryKey: ["promotion plan", id],
    queryFn: async () => {
      const planned = await planOf({ kind: "service", name: service }, entry);
      // Planned as a save, which would drop the very canary that this keeps.
      return { ...planned, canaries: [], totals: { ...planned.totals, canaries: 0 } };
    },
    ...ASKED_ONCE,
  });
  const promotion = api.useMutation("post", "/api/v1/canaries/{id}/promote", {
    onSuccess: ({ revision }) => announce(`Promoted, as revision ${revision}.`),
  });
  return (
    <PlanDialog
      title={`Promote canary ${id}?`}
      about={`Every agent of ${service} gets the change, as a new revision.`}
      plan={plan}
      submit="Promote it"
      busy={promotion.isPending}
      error={promotion.error}
      notices={
        assessment.verdict !== "fine" && (
          <Notice tone="warning">
            <strong>{VERDICT_LOOKS[assessment.verdict].label}.</strong> {assessment.summary}
          </Notice>
        )
      }
      onSubmit={(comment) => promotion.mutate({ params: { path: { id }, query: { comment } } })}
      onClose={onClose}
    />
  );
}

function RollingBack({ canary: { id, service }, onClose }: Props) {
  const [comment, setComment] = useState("");
  const rollback = api.useMutation("post", "/api/v1/canaries/{id}/rollback", {
    onSuccess: () => announce("Rolled back."),
  });
  return (
    <FormDialog
      title={`Roll back canary ${id}?`}
      about={`Its agents go back to what the rest of ${service} hold. No revision is made.`}
      submit="Roll it back"
      danger
      busy={rollback.isPending}
      error={rollback.error}
      onSubmit={() => rollback.mutate({ params: { path: { id }, query: { comment } } })}
      onClose={onClose}
    >
      <Field label="Comment" placeholder="Why? Kept with your name." value={comment} onChange={setComment} />
    </FormDialog>
  );
}
