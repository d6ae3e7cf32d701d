import { Check, CircleX, Hourglass } from "lucide-react";
import { Link } from "react-router";
import { api } from "../api/client";
import type { Incident, Notification } from "../api/schema";
import { links } from "../shell/links";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { moment } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { type Column, Table } from "../ui/Table";
import { Time } from "../ui/Time";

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

const COLUMNS: Column<Notification>[] = [
  { name: "Receiver", cell: ({ receiver }) => <strong>{receiver}</strong> },
  { name: "Told", cell: ({ status }) => (status === "firing" ? "It is firing" : "It has ended") },
  { name: "Queued", cell: ({ createdAt }) => <Time at={createdAt} /> },
  {
    name: "Delivery",
    cell: (message) => (
      <>
        <Delivery message={message} />
        {message.state !== "delivered" && <p className="muted small">{message.lastFailure}</p>}
      </>
    ),
  },
];

export function IncidentNotifications({ incident }: { incident: Incident }) {
  const query = api.useQuery("get", "/api/v1/notifications", { params: { query: { incident: incident.id } } });
  return (
    <Card title="Notifications">
      <Loaded query={query}>
        {(messages) =>
          messages.length === 0 ? (
            <p className="muted">
              <WhyNone incident={incident} />
            </p>
          ) : (
            <Table label="Notifications" columns={COLUMNS} rows={messages} keyOf={({ id }) => id} />
          )
        }
      </Loaded>
    </Card>
  );
}

function WhyNone({ incident: { notified, silenced } }: { incident: Incident }) {
  // Messages are kept for less long than incidents, and stay with an incident that has joined this one.
  if (notified.length > 0) return `Sent to ${notified.join(", ")}. No record of the delivery is kept here.`;
  if (silenced) return "Nobody was notified: a silence covers its alerts.";
  return (
    <>
      Nobody was notified. Each <Link to={links.rules}>rule</Link> names its receivers.
    </>
  );
}
