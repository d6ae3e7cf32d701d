import { useState } from "react";
import { api } from "../api/client";
import type { StoredWaiver } from "../api/schema";
import { ASKED_ONCE, PlanDialog } from "../plan/PlanDialog";
import { useDenial } from "../session/session";
import { DialogButton } from "../ui/DialogButton";
import { announce } from "../ui/Toasts";

export function EndWaiver({ waiver }: { waiver: StoredWaiver }) {
  const verb = waiver.expired ? "Remove" : "End";
  return (
    <DialogButton
      denied={useDenial("admin")}
      aria-label={`${verb} the waiver ${waiver.name}`}
      dialog={(close) => <Ending waiver={waiver} verb={verb} onClose={close} />}
    >
      {verb}
    </DialogButton>
  );
}

function Ending({ waiver, verb, onClose }: { waiver: StoredWaiver; verb: string; onClose(): void }) {
  // As it was when the plan was made, so that someone else's renewal is not ended unseen.
  const [{ name, revision, expired }] = useState(waiver);
  const plan = api.useQuery(
    "get",
    "/api/v1/drafts/{kind}/{name}/deletion-plan",
    { params: { path: { kind: "waiver", name } } },
    ASKED_ONCE,
  );
  const end = api.useMutation("delete", "/api/v1/policies/waivers/{name}", {
    onSuccess: () => {
      announce(`Removed the waiver ${name}.`);
      onClose();
    },
  });
  return (
    <PlanDialog
      title={`${verb} the waiver ${name}?`}
      about={expired ? "It has expired, and allows nothing." : "The route's retries fall back to its ceiling at once."}
      plan={plan}
      submit={verb}
      danger
      busy={end.isPending}
      error={end.error}
      onSubmit={(comment) => end.mutate({ params: { path: { name }, query: { revision, comment } } })}
      onClose={onClose}
    />
  );
}
