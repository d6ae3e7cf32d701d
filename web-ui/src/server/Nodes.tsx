import { Crown } from "lucide-react";
import { api } from "../api/client";
import type { ServerNode } from "../api/schema";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { number } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { Notice } from "../ui/Notice";
import { type Column, Table } from "../ui/Table";
import { Time } from "../ui/Time";

const COLUMNS: Column<ServerNode>[] = [
  {
    name: "Node",
    cell: ({ address, leader, answering }) => (
      <span className="row">
        <strong>{address}</strong>
        {leader && <Badge tone="info" icon={Crown} label="Leader" />}
        {answering && <Badge label="Answering you" />}
      </span>
    ),
  },
  { name: "Started", cell: ({ startedAt }) => <Time at={startedAt} /> },
  { name: "Agents", kind: "number", cell: ({ agents }) => number(agents) },
];

export function Nodes() {
  return (
    <Card title="Nodes" about="Any node serves people and agents. The leader also runs the brake and alerts.">
      <Loaded query={api.useQuery("get", "/api/v1/nodes")}>
        {(nodes) => (
          <>
            {!nodes.some(({ leader }) => leader) && (
              <Notice tone="warning">No node leads just now, so the brake and alerts wait.</Notice>
            )}
            <Table label="Nodes" columns={COLUMNS} rows={nodes} keyOf={({ id }) => id} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
