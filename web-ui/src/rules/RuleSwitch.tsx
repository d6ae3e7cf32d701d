import { useState } from "react";
import { api } from "../api/client";
import type { StoredAlert } from "../api/schema";
import { useEntryDenial } from "../drafts/entries";
import { DialogButton } from "../ui/DialogButton";
import { Field } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { Notice } from "../ui/Notice";
import { announce } from "../ui/Toasts";

export function RuleSwitch({ rule }: { rule: StoredAlert }) {
  const verb = rule.inForce.enabled ? "Switch off" : "Switch on";
  return (
    <DialogButton
      aria-label={`${verb} ${rule.name}`}
      denied={useEntryDenial({ kind: "alert", name: rule.name })}
      dialog={(close) => <Switching rule={rule} onClose={close} />}
    >
      {verb}
    </DialogButton>
  );
}

function Switching({ rule, onClose }: { rule: StoredAlert; onClose(): void }) {
  // As it was when asked, so that the question cannot turn into its opposite if someone else switches it.
  const [{ name, revision, entry, inForce, fileManaged }] = useState(rule);
  const [comment, setComment] = useState("");
  const position = inForce.enabled ? "off" : "on";
  const save = api.useMutation("put", "/api/v1/policies/alerts/{name}", {
    onSuccess: () => {
      announce(`Switched ${position} ${name}.`);
      onClose();
    },
  });
  return (
    <FormDialog
      title={`Switch ${position} ${name}?`}
      about={inForce.enabled && "Its open alerts close, and no more fire. For a while's quiet, use a silence instead."}
      submit={`Switch ${position}`}
      danger={position === "off"}
      busy={save.isPending}
      error={save.error}
      onClose={onClose}
      onSubmit={() =>
        save.mutate({
          params: { path: { name }, query: { revision, comment } },
          body: { ...entry, enabled: position === "off" ? false : undefined },
        })
      }
    >
      {fileManaged && <Notice tone="warning">This rule comes from a policy file. Change the file too.</Notice>}
      <Field label="Comment" placeholder="Why? Kept with your name." value={comment} onChange={setComment} />
    </FormDialog>
  );
}
