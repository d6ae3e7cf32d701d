import { Check, CircleAlert, Hourglass, Plug, Unplug } from "lucide-react";
import { api } from "../api/client";
import type { ConnectedAgent } from "../api/schema";
import { NewTokenButton } from "../tokens/NewTokenButton";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { Empty } from "../ui/Empty";
import { count } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { type Column, Table } from "../ui/Table";
import { Time } from "../ui/Time";

export function useAgents(service: string) {
  return api.useQuery("get", "/api/v1/agents", { params: { query: { service } } });
}

export function AgentsBadge({ agents, current }: { agents: number; current: number }) {
  if (agents === 0) return <Badge icon={Unplug} label="No agent connected" />;
  return current === agents ? (
    <Badge tone="good" icon={Check} label={`${count(agents, "agent")}, policy current`} />
  ) : (
    <Badge tone="warning" icon={Hourglass} label={`${agents - current} of ${count(agents, "agent")} behind`} />
  );
}

export function LiveAgentsBadge({ service }: { service: string }) {
  const { data, isSuccess } = useAgents(service);
  return isSuccess && <AgentsBadge agents={data.length} current={data.filter((agent) => agent.current).length} />;
}

function PolicyHeld({ agent: { rejection, current, revision } }: { agent: ConnectedAgent }) {
  if (rejection) {
    return (
      <>
        <Badge tone="bad" icon={CircleAlert} label={`Rejected revision ${rejection.revision}`} />
        <p className="small">{rejection.cause}</p>
      </>
    );
  }
  return current ? (
    <Badge tone="good" icon={Check} label="Current" />
  ) : (
    <Badge tone="warning" icon={Hourglass} label={revision == null ? "None yet" : `Behind, at revision ${revision}`} />
  );
}

const COLUMNS: Column<ConnectedAgent>[] = [
  { name: "Instance", cell: ({ instance }) => <code>{instance}</code> },
  { name: "Host", cell: ({ host }) => host || <span className="muted">unknown</span> },
  { name: "Policy", cell: (agent) => <PolicyHeld agent={agent} /> },
  { name: "Version", cell: ({ version }) => version },
  { name: "Connected", cell: ({ connectedAt }) => <Time at={connectedAt} /> },
];

const MOST_SHOWN = 100;

export function AgentsCard({ service }: { service: string }) {
  return (
    <Card title="Agents">
      <Loaded query={useAgents(service)}>
        {(agents) =>
          agents.length === 0 ? (
            <Empty
              icon={Plug}
              title="No agent is connected"
              action={<NewTokenButton service={service}>Connect an agent</NewTokenButton>}
            >
              A service needs one only if it makes calls of its own.
            </Empty>
          ) : (
            <>
              <Table
                label="Agents"
                columns={COLUMNS}
                rows={agents.toSorted((a, b) => Number(a.current) - Number(b.current)).slice(0, MOST_SHOWN)}
                keyOf={({ instance, connectedAt }) => instance + connectedAt}
              />
              {agents.length > MOST_SHOWN && (
                <p className="muted small">
                  The first {MOST_SHOWN} of {count(agents.length, "agent")}, starting with any that are behind.
                </p>
              )}
            </>
          )
        }
      </Loaded>
    </Card>
  );
}
