import { Check, CircleX, Hourglass, Plus, TriangleAlert, Webhook } from "lucide-react";
import { ALERT_LOOKS, useReceivers } from "../alerts/alerts";
import { api, http } from "../api/client";
import type { Notification, StoredReceiver } from "../api/schema";
import { useDenial } from "../session/session";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { DialogButton, RemoveButton } from "../ui/DialogButton";
import { Empty } from "../ui/Empty";
import { Field } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { moment } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { type Column, Table } from "../ui/Table";
import { Time } from "../ui/Time";
import { announce } from "../ui/Toasts";
import { useForm } from "../ui/useForm";

const RECENT_MESSAGES = 100;

function useRecentMessages() {
  return api.useQuery("get", "/api/v1/notifications", { params: { query: { limit: RECENT_MESSAGES } } });
}

function Delivery({ message: { state, nextAttemptAt } }: { message: Notification }) {
  if (state === "delivered") return <Badge tone="good" icon={Check} label="Delivered" />;
  if (state === "failed") return <Badge tone="bad" icon={CircleX} label="Given up" />;
  return (
    <Badge
      tone="warning"
      icon={Hourglass}
      label={nextAttemptAt ? `Next attempt ${moment(nextAttemptAt)}` : "Pending"}
    />
  );
}

export function Receivers({ notified }: { notified: string[] }) {
  const denied = useDenial("admin");
  const messages = useRecentMessages().data;
  const columns: Column<StoredReceiver>[] = [
    { name: "Name", cell: ({ name }) => <strong>{name}</strong> },
    { name: "Type", cell: ({ type, hasSecret }) => `${type}, ${hasSecret ? "signed" : "unsigned"}` },
    {
      name: "Latest message",
      cell: ({ name }) => {
        if (!notified.includes(name))
          return <Badge tone="warning" icon={TriangleAlert} label="Not notified by the rule" />;
        const message = messages?.find(({ receiver }) => receiver === name);
        return message ? <Delivery message={message} /> : messages && <span className="muted">None lately</span>;
      },
    },
    {
      name: "Actions",
      kind: "action",
      cell: (receiver) => (
        <div className="row end">
          <DialogButton denied={denied} dialog={(close) => <ReceiverForm stored={receiver} onClose={close} />}>
            Edit
          </DialogButton>
          <RemoveButton
            verb="Delete"
            what={`the receiver ${receiver.name}`}
            consequence="Its URL and secret are forgotten."
            denied={denied}
            remove={() =>
              http.DELETE("/api/v1/policies/receivers/{name}", { params: { path: { name: receiver.name } } })
            }
          />
        </div>
      ),
    },
  ];
  return (
    <Card
      title="Receivers"
      actions={
        <DialogButton icon={Plus} denied={denied} dialog={(close) => <ReceiverForm onClose={close} />}>
          Add a webhook
        </DialogButton>
      }
    >
      <Loaded query={useReceivers()}>
        {(receivers) =>
          receivers.length === 0 ? (
            <Empty icon={Webhook} title="No receivers">
              Alerts show only here until you add a webhook.
            </Empty>
          ) : (
            <Table label="Receivers" columns={columns} rows={receivers} keyOf={({ name }) => name} />
          )
        }
      </Loaded>
    </Card>
  );
}

function ReceiverForm({ stored, onClose }: { stored?: StoredReceiver; onClose(): void }) {
  const existing = useReceivers().data ?? [];
  const save = api.useMutation("put", "/api/v1/policies/receivers/{name}", {
    gcTime: 0,
    onSuccess: ({ name }) => {
      announce(stored ? `Saved ${name}.` : `Added ${name}. Tick it under “Notifies” to send it alerts.`);
      onClose();
    },
  });
  const { values, field, otherError } = useForm({ name: stored?.name ?? "", url: "", secret: "" }, save.error);
  const name = values.name.trim();
  // Receivers have no revisions, so the server would overwrite the other one.
  const taken = !stored && save.isIdle && existing.some((receiver) => receiver.name === name);
  const body = { type: "webhook", url: values.url.trim() || null, secret: values.secret.trim() || null } as const;
  return (
    <FormDialog
      title={stored ? `Edit ${stored.name}` : "Add a webhook"}
      about={`The URL and secret are never shown again.${stored ? " What you leave blank stays as it is." : ""}`}
      submit="Save"
      busy={save.isPending || taken}
      error={otherError}
      onClose={onClose}
      onSubmit={() => save.mutate({ params: { path: { name } }, body })}
    >
      {!stored && (
        <Field label="Name" required {...field("name")} {...(taken && { error: "is taken by another receiver" })} />
      )}
      <Field label="URL" required={!stored} inputMode="url" {...field("url")} />
      <Field label="Signing secret" type="password" hint="Optional: whsec_ and then base64." {...field("secret")} />
    </FormDialog>
  );
}

const FAILURES: Column<Notification>[] = [
  { name: "Receiver", cell: ({ receiver }) => <strong>{receiver}</strong> },
  {
    name: "Message",
    cell: ({ incidentId, status }) => `Alert ${incidentId}: ${ALERT_LOOKS[status].label.toLowerCase()}`,
  },
  { name: "Queued", cell: ({ createdAt }) => <Time at={createdAt} /> },
  { name: "Last failure", cell: ({ lastFailure }) => lastFailure },
  { name: "Delivery", cell: (message) => <Delivery message={message} /> },
  { name: "Attempts", kind: "number", cell: ({ attempts }) => attempts },
];

export function FailedDeliveries() {
  return (
    <Card title="Delivery failures" about={`Among the last ${RECENT_MESSAGES} messages.`}>
      <Loaded query={useRecentMessages()}>
        {(messages) => {
          const failures = messages.filter(({ lastFailure }) => lastFailure);
          return failures.length === 0 ? (
            <p className="muted">None.</p>
          ) : (
            <Table label="Delivery failures" columns={FAILURES} rows={failures} keyOf={({ id }) => id} />
          );
        }}
      </Loaded>
    </Card>
  );
}
