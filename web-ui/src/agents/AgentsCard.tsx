import { Plug } from "lucide-react";
import { Link } from "react-router";
import { links } from "../shell/links";
import { Card } from "../ui/Card";
import { Empty } from "../ui/Empty";
import { count } from "../ui/format";
import { LinkButton } from "../ui/LinkButton";
import { Loaded } from "../ui/Loaded";
import { totalOf, useAgents } from "./Agents";
import { AgentTable } from "./AgentTable";

const MOST_SHOWN = 10;

export function NoAgents({ service }: { service?: string }) {
  return (
    <Empty
      icon={Plug}
      title="No agent is connected"
      action={<LinkButton to={links.addService(service)}>Connect an agent</LinkButton>}
    >
      A service needs one only if it makes calls of its own.
    </Empty>
  );
}

export function AgentsCard({ service }: { service: string }) {
  return (
    <Card title="Agents">
      <Loaded query={useAgents({ service, limit: MOST_SHOWN })}>
        {(found) => (
          <>
            {found.agents.length === 0 ? <NoAgents service={service} /> : <AgentTable agents={found.agents} />}
            {totalOf(found) > MOST_SHOWN && (
              <Link to={links.agents(service)}>All {count(totalOf(found), "agent")}</Link>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
