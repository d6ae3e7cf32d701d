import { Check, CircleAlert, Hourglass } from "lucide-react";
import { Link } from "react-router";
import type { ConnectedAgent } from "../api/schema";
import { links } from "../shell/links";
import { Badge } from "../ui/Badge";
import { count } from "../ui/format";
import { type Column, Table } from "../ui/Table";
import { Time } from "../ui/Time";

function Standing({ agent: { rejection, current, droppedReports } }: { agent: ConnectedAgent }) {
  return (
    <>
      {current ? (
        <Badge tone="good" icon={Check} label="Current" />
      ) : rejection ? (
        <>
          <Badge tone="bad" icon={CircleAlert} label={`Rejected revision ${rejection.revision}`} />
          <p className="small">{rejection.cause}</p>
        </>
      ) : (
        <Badge tone="warning" icon={Hourglass} label="Behind" />
      )}
      {droppedReports > 0 && <p className="muted small">{count(droppedReports, "report")} dropped</p>}
    </>
  );
}

const SERVICE: Column<ConnectedAgent> = {
  name: "Service",
  cell: ({ service }) => (
    <Link className="name" to={links.service(service)}>
      {service}
    </Link>
  ),
};

const COLUMNS: Column<ConnectedAgent>[] = [
  {
    name: "Instance",
    cell: ({ instance, host }) => (
      <>
        {host && <p>{host}</p>}
        <code className={host ? "muted" : undefined}>{instance}</code>
      </>
    ),
  },
  { name: "Policy", cell: (agent) => <Standing agent={agent} /> },
  {
    name: "Revision held",
    cell: ({ revision, canary }) => (
      <span className="row">
        {revision ?? <span className="muted">none yet</span>}
        {canary != null && <Link to={links.canary(canary)}>with canary {canary}</Link>}
      </span>
    ),
  },
  { name: "Version", cell: ({ version }) => version },
  { name: "Connected", cell: ({ connectedAt }) => <Time at={connectedAt} /> },
];

export function AgentTable({ agents, named }: { agents: ConnectedAgent[]; named?: boolean }) {
  return (
    <Table
      label="Agents"
      columns={named ? [SERVICE, ...COLUMNS] : COLUMNS}
      rows={agents}
      keyOf={({ service, instance }) => `${service}\n${instance}`}
    />
  );
}
