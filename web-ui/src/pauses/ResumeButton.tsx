import { Play } from "lucide-react";
import { api } from "../api/client";
import type { PauseRecord } from "../api/schema";
import { DialogButton } from "../ui/DialogButton";
import { Field } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { Notice } from "../ui/Notice";
import { Time } from "../ui/Time";
import { announce } from "../ui/Toasts";
import { useForm } from "../ui/useForm";
import { scopeOf, useActivePauses, useScopeDenial } from "./pauses";

export function ResumeButton({ pause }: { pause: PauseRecord }) {
  return (
    <DialogButton
      icon={Play}
      denied={useScopeDenial(pause)}
      dialog={(close) => <Resumption pause={pause} onClose={close} />}
    >
      Resume
    </DialogButton>
  );
}

function Resumption({ pause, onClose }: { pause: PauseRecord; onClose(): void }) {
  const resume = api.useMutation("post", "/api/v1/pauses/{id}/resume", {
    onSuccess: () => {
      announce(`Retries are resuming for ${scopeOf(pause)}.`);
      onClose();
    },
  });
  const { values, field, otherError } = useForm({ reason: "" }, resume.error);
  return (
    <FormDialog
      title={`Resume retries for ${scopeOf(pause)}`}
      about="Agents start again one by one, so that the target is not hit all at once."
      submit="Resume"
      busy={resume.isPending}
      error={otherError}
      onClose={onClose}
      onSubmit={() => resume.mutate({ params: { path: { id: pause.id } }, body: values })}
    >
      <Field label="Reason" required {...field("reason")} />
    </FormDialog>
  );
}

/** The pauses in force that bear on a page. */
export function PauseNotices({ which }: { which(pause: PauseRecord): boolean }) {
  return useActivePauses()
    .data?.filter(which)
    .map((pause) => (
      <Notice key={pause.id} tone="warning" action={<ResumeButton pause={pause} />}>
        <strong>Retries are paused</strong> for {scopeOf(pause)} until <Time at={pause.until} />, by{" "}
        {pause.paused.author}: {pause.paused.reason}
      </Notice>
    ));
}
