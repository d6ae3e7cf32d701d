import { useState } from "react";
import { api } from "../api/client";
import type { StoredWaiver } from "../api/schema";
import { ServiceField } from "../services/ServiceField";
import { type Route, routeName } from "../shell/links";
import { Field } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { DAY_MILLIS, daysFromNow, moment } from "../ui/format";
import { announce } from "../ui/Toasts";
import { useForm } from "../ui/useForm";

const MOST_DAYS = 3650;

type Props = { stored?: StoredWaiver; route?: Route; operation?: string; onClose(): void };

/** Grants a waiver, to a `route` if one is given, or renews one that is `stored`. */
export function WaiverForm({
  stored,
  route = stored?.entry,
  operation = stored?.entry.operation ?? "",
  onClose,
}: Props) {
  // As it was when the form opened, so that someone else's change is not replaced unseen.
  const [revision] = useState(stored?.revision);
  const daysLeft = stored ? Math.ceil((Date.parse(stored.entry.expires) - Date.now()) / DAY_MILLIS) : 0;
  const grant = api.useMutation("put", "/api/v1/policies/waivers/{name}", {
    onSuccess: () => {
      announce(
        stored ? "The waiver is renewed." : "The waiver is granted. Now write the retries that the route should make.",
      );
      onClose();
    },
  });
  const { values, field, otherError } = useForm(
    {
      name: stored?.name ?? "",
      caller: route?.caller ?? "",
      target: route?.target ?? "",
      operation,
      retries: String(stored?.entry.retries ?? ""),
      expires: String(Math.min(MOST_DAYS, Math.max(daysLeft, 0) + 7)),
      reason: stored?.entry.reason ?? "",
    },
    grant.error,
  );
  const scope = {
    caller: values.caller.trim(),
    target: values.target.trim(),
    operation: values.operation.trim() || null,
  };
  const suggestedName = Object.values(scope).filter(Boolean).join("-");
  const expires = daysFromNow(Number(values.expires));
  return (
    <FormDialog
      title={stored ? `Renew ${stored.name}` : route ? `Grant a waiver to ${routeName(route)}` : "Grant a waiver"}
      about={`It lets ${operation ? `the operation ${operation}` : "the route"} ask for more retries than its cap, until it expires.`}
      submit={stored ? "Renew" : "Grant"}
      busy={grant.isPending}
      error={otherError}
      onClose={onClose}
      onSubmit={() =>
        expires &&
        grant.mutate({
          params: {
            path: { name: values.name.trim() || suggestedName },
            query: { revision, comment: values.reason },
          },
          body: { ...scope, retries: Number(values.retries), reason: values.reason, expires },
        })
      }
    >
      {!route && (
        <>
          <div className="fields two">
            <ServiceField label="Caller" required {...field("caller")} />
            <ServiceField label="Target" required {...field("target")} />
          </div>
          <Field label="Operation" placeholder="The whole route" {...field("operation")} />
        </>
      )}
      <div className="fields two">
        <Field label="Most retries" type="number" min={1} required {...field("retries")} />
        <Field
          label="Days until it expires"
          type="number"
          min={1}
          max={MOST_DAYS}
          required
          hint={expires && moment(expires)}
          {...field("expires")}
        />
      </div>
      <Field label="Reason" required {...field("reason")} />
      {!stored && (
        <Field label="Name" placeholder={suggestedName} hint="Names the waiver in policy files." {...field("name")} />
      )}
    </FormDialog>
  );
}
