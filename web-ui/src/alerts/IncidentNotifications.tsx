import { Link } from "react-router";
import { api } from "../api/client";
import type { Incident } from "../api/schema";
import { MESSAGE_COLUMNS } from "../receivers/MessageLog";
import { links } from "../shell/links";
import { Card } from "../ui/Card";
import { Loaded } from "../ui/Loaded";
import { Table } from "../ui/Table";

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
            <Table label="Notifications" columns={MESSAGE_COLUMNS} rows={messages} keyOf={({ id }) => id} />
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
