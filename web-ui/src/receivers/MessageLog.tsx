import { Check, CircleX, Hourglass, Inbox, X } from "lucide-react";
import { Link } from "react-router";
import { api } from "../api/client";
import { messageOf } from "../api/problem";
import type { DeliveryState, Notification } from "../api/schema";
import { useDenial } from "../session/session";
import { links } from "../shell/links";
import { Badge, type Look } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Choices } from "../ui/Choices";
import { Empty } from "../ui/Empty";
import { PagedTable } from "../ui/PagedTable";
import { usePage } from "../ui/Pager";
import type { Column } from "../ui/Table";
import { Time } from "../ui/Time";
import { announce } from "../ui/Toasts";
import { useChoice, useParameter, useSetParameters } from "../ui/useParameter";

const STATES = {
  pending: { label: "Pending", icon: Hourglass, tone: "warning" },
  failed: { label: "Failed", icon: CircleX, tone: "bad" },
  delivered: { label: "Delivered", icon: Check, tone: "good" },
} satisfies Record<DeliveryState, Look>;

export const MESSAGE_COLUMNS: Column<Notification>[] = [
  {
    name: "Message",
    cell: ({ incidentId, status }) => (
      <>
        <Link className="name" to={links.incident(incidentId)}>
          Incident {incidentId}
        </Link>{" "}
        {status === "firing" ? "fired" : "ended"}
      </>
    ),
  },
  { name: "Receiver", cell: ({ receiver }) => receiver },
  { name: "Queued", cell: ({ createdAt }) => <Time at={createdAt} /> },
  {
    name: "Delivery",
    cell: ({ state, nextAttemptAt, lastFailure }) => (
      <>
        <span className="row">
          <Badge {...STATES[state]} />
          {state === "pending" && nextAttemptAt && (
            <span className="muted small">
              next attempt <Time at={nextAttemptAt} />
            </span>
          )}
        </span>
        {lastFailure && <p className="small">{lastFailure}</p>}
      </>
    ),
  },
  { name: "Attempts", kind: "number", cell: ({ attempts }) => attempts },
  { name: "Actions", kind: "action", cell: (message) => message.state === "failed" && <Resend message={message} /> },
];

export function MessageLog() {
  const state = useChoice("state", STATES);
  const incident = Number(useParameter("incident")[0]) || undefined;
  const set = useSetParameters();
  const query = api.useQuery("get", "/api/v1/notifications", { params: { query: { state, incident, ...usePage() } } });
  return (
    <div className="card">
      <div className="row apart">
        <Choices
          label="Delivery"
          value={state ?? ""}
          options={[["", "All"], ...Object.entries(STATES).map(([each, { label }]): [string, string] => [each, label])]}
          onChange={(next) => set({ state: next, before: "" })}
        />
        {incident && (
          <Button
            icon={X}
            aria-label={`Only incident ${incident}: show all`}
            onClick={() => set({ incident: "", before: "" })}
          >
            Only incident {incident}
          </Button>
        )}
      </div>
      <PagedTable
        label="Messages"
        query={query}
        columns={MESSAGE_COLUMNS}
        empty={
          <Empty icon={Inbox} title={state ? `No ${state} messages` : "No messages"}>
            Messages are kept for 90 days after their incident ends. Tests are not listed.
          </Empty>
        }
      />
    </div>
  );
}

function Resend({ message: { id, receiver } }: { message: Notification }) {
  const resend = api.useMutation("post", "/api/v1/notifications/{id}/resend", {
    onSuccess: () => announce(`Sending it to ${receiver} again.`),
    onError: (error) => announce(`Not sent. ${messageOf(error)}`),
  });
  return (
    <Button
      denied={useDenial("admin")}
      busy={resend.isPending}
      onClick={() => resend.mutate({ params: { path: { id } } })}
    >
      Resend
    </Button>
  );
}
