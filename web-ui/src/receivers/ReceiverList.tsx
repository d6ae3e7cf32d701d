import { Check, CircleDashed, CircleX, Send, TriangleAlert } from "lucide-react";
import { Link } from "react-router";
import { api, http, PATIENT, REFRESH } from "../api/client";
import type { ReceiverState, ReceiverStatus, StoredReceiver } from "../api/schema";
import { useDenial } from "../session/session";
import { links } from "../shell/links";
import { Badge, type Look } from "../ui/Badge";
import { DialogButton, RemoveButton } from "../ui/DialogButton";
import { Empty } from "../ui/Empty";
import { FormDialog } from "../ui/FormDialog";
import { count, number } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { Notice } from "../ui/Notice";
import { type Column, Table } from "../ui/Table";
import { Time } from "../ui/Time";
import { announce } from "../ui/Toasts";
import { ReceiverForm } from "./ReceiverForm";
import { TYPES, useStoredReceivers } from "./types";

const STATES = {
  untried: { label: "Untried", icon: CircleDashed, tone: "neutral" },
  working: { label: "Working", icon: Check, tone: "good" },
  failing: { label: "Failing", icon: CircleX, tone: "bad" },
} satisfies Record<ReceiverState, Look>;

type Row = StoredReceiver & { status?: ReceiverStatus; rules?: string[] };

const COLUMNS: Column<Row>[] = [
  {
    name: "Receiver",
    cell: (receiver) => (
      <>
        <span className="row">
          <strong>{receiver.name}</strong> <Badge icon={TYPES[receiver.type].icon} label={TYPES[receiver.type].label} />
        </span>
        <p className="muted small">{particulars(receiver)}</p>
      </>
    ),
  },
  { name: "Latest attempt", cell: ({ status }) => status && <Status status={status} /> },
  {
    name: "Chosen by",
    cell: ({ rules }) => rules && (rules.join(", ") || <Badge tone="warning" icon={TriangleAlert} label="No rule" />),
  },
  {
    name: "Undelivered",
    cell: ({ status }) =>
      status &&
      (status.pending + status.failed === 0 ? (
        <span className="muted">None</span>
      ) : (
        <span className="row">
          {(["pending", "failed"] as const).map(
            (state) =>
              status[state] > 0 && (
                <Link key={state} to={links.messages({ state })}>
                  {number(status[state])} {state}
                </Link>
              ),
          )}
        </span>
      )),
  },
  { name: "Actions", kind: "action", cell: (receiver) => <Actions receiver={receiver} /> },
];

function particulars({ type, hasSecret, hasPassword, hasToken, to, plaintext }: StoredReceiver): string {
  return [
    type === "webhook" && (hasSecret ? "signed" : "unsigned"),
    to.length > 0 && `to ${to.length === 1 ? to[0] : count(to.length, "address", "addresses")}`,
    hasPassword && "with a login",
    hasToken && "with a token",
    plaintext && "TLS not required",
  ]
    .filter(Boolean)
    .join(", ");
}

export function ReceiverList() {
  const stored = useStoredReceivers();
  const statuses = api.useQuery("get", "/api/v1/receivers");
  const rules = api.useQuery("get", "/api/v1/policies/alerts", {}, { refetchInterval: REFRESH.settings }).data;
  return (
    <div className="card">
      <Loaded query={stored}>
        {(receivers) =>
          receivers.length === 0 ? (
            <Empty icon={Send} title="No receivers">
              Alerts show only in these pages until you add a webhook, Alertmanager, Slack or email.
            </Empty>
          ) : (
            <Table
              label="Receivers"
              columns={COLUMNS}
              rows={receivers.map((receiver) => ({
                ...receiver,
                status: statuses.data?.find(({ name }) => name === receiver.name),
                rules: rules
                  ?.filter(({ inForce }) => inForce.receivers?.includes(receiver.name))
                  .map(({ name }) => name),
              }))}
              keyOf={({ name }) => name}
            />
          )
        }
      </Loaded>
    </div>
  );
}

function Status({ status: { state, failure, lastAttemptAt, lastDeliveredAt } }: { status: ReceiverStatus }) {
  return (
    <>
      <span className="row">
        <Badge {...STATES[state]} /> {lastAttemptAt && <Time at={lastAttemptAt} />}
      </span>
      {state === "failing" && <p className="small">{failure}</p>}
      {state === "failing" && lastDeliveredAt && (
        <p className="muted small">
          Last delivered <Time at={lastDeliveredAt} />
        </p>
      )}
    </>
  );
}

function Actions({ receiver }: { receiver: StoredReceiver }) {
  const denied = useDenial("admin");
  const { name } = receiver;
  return (
    <div className="row actions">
      <DialogButton
        denied={denied}
        aria-label={`Test ${name}`}
        dialog={(close) => <Test name={name} onClose={close} />}
      >
        Test
      </DialogButton>
      <DialogButton
        denied={denied}
        aria-label={`Edit ${name}`}
        dialog={(close) => <ReceiverForm stored={receiver} onClose={close} />}
      >
        Edit
      </DialogButton>
      <RemoveButton
        verb="Delete"
        what={`the receiver ${name}`}
        consequence="Its URL and credentials are forgotten."
        denied={denied}
        remove={() => http.DELETE("/api/v1/policies/receivers/{name}", { params: { path: { name } } })}
      />
    </div>
  );
}

function Test({ name, onClose }: { name: string; onClose(): void }) {
  const test = api.useMutation("post", "/api/v1/receivers/{name}/test", {
    onSuccess: ({ delivered }) => {
      if (!delivered) return;
      announce(`${name} accepted the test.`);
      onClose();
    },
  });
  return (
    <FormDialog
      title={`Send a test to ${name}?`}
      about="It is a firing alert named reprise-test, so it pages whoever a real one would. No resolution follows."
      submit={test.isPending ? "Waiting for an answer…" : "Send the test"}
      busy={test.isPending}
      error={test.error}
      onClose={onClose}
      onSubmit={() => test.mutate({ params: { path: { name } }, ...PATIENT })}
    >
      {test.data?.failure && (
        <Notice tone="bad">
          <strong>Not delivered.</strong> {test.data.failure}
        </Notice>
      )}
    </FormDialog>
  );
}
