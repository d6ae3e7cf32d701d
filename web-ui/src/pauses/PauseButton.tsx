import { CirclePause } from "lucide-react";
import type { ComponentProps } from "react";
import { api } from "../api/client";
import type { Button } from "../ui/Button";
import { DialogButton } from "../ui/DialogButton";
import { DurationField } from "../ui/DurationField";
import { Field } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { moment } from "../ui/format";
import { announce } from "../ui/Toasts";
import { useForm } from "../ui/useForm";
import { type Scope, scopeOf, useScopeDenial } from "./pauses";

type Props = ComponentProps<typeof Button> & { scopes?: Scope[] };

/** Offers a pause of one of the scopes; by default, of everything. */
export function PauseButton({ scopes = [{}], ...button }: Props) {
  return (
    <DialogButton
      {...button}
      icon={CirclePause}
      denied={useScopeDenial(...scopes)}
      dialog={(close) => <NewPause scopes={scopes} onClose={close} />}
    />
  );
}

export function NewPause({ scopes, onClose }: { scopes: Scope[]; onClose(): void }) {
  const start = api.useMutation("post", "/api/v1/pauses", {
    onSuccess: ({ pause, warnings }) => {
      announce([`Retries are paused for ${scopeOf(pause)} until ${moment(pause.until)}.`, ...warnings].join(" "));
      onClose();
    },
  });
  const { values, field, otherError } = useForm({ scope: "0", duration: "15m", reason: "" }, start.error);
  const scope = scopes[Number(values.scope)] ?? {};
  const everything = !scope.caller && !scope.target;
  return (
    <FormDialog
      title={`Pause retries for ${scopeOf(scope)}`}
      about="First attempts go on as usual. Retries come back by themselves when the pause expires."
      submit="Pause"
      danger={everything}
      busy={start.isPending}
      error={otherError}
      onClose={onClose}
      onSubmit={() =>
        start.mutate({ body: { ...scope, everything, duration: values.duration, reason: values.reason } })
      }
    >
      {scopes.length > 1 && (
        <Field
          label="What to pause"
          options={scopes.map((each, index) => [`${index}`, scopeOf(each)])}
          {...field("scope")}
        />
      )}
      <Field label="Reason" required hint="Kept in the record, with your name." {...field("reason")} />
      <DurationField label="Expires after" usual={["15m", "1h", "4h", "1d"]} longest="7d" {...field("duration")} />
    </FormDialog>
  );
}
