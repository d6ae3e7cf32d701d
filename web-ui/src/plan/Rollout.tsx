import "./plan.css";
import { Check, CircleAlert, Hourglass } from "lucide-react";
import { Link } from "react-router";
import { totalOf, useAgents } from "../agents/Agents";
import { api, REFRESH } from "../api/client";
import type { Plan } from "../api/schema";
import { links } from "../shell/links";
import { Badge } from "../ui/Badge";
import { count, number } from "../ui/format";
import { Loaded } from "../ui/Loaded";

const MOST_SERVICES = 4;

/** Follows the agents that a plan reaches, as they acknowledge the revision that it became. */
export function Rollout({ plan: { agents, totals }, revision }: { plan: Plan; revision: number }) {
  if (totals.agents === 0) return <p className="muted">No connected agent's policies change.</p>;
  return (
    <ul className="rollout" aria-label="Acknowledgements" aria-live="polite">
      {agents.slice(0, MOST_SERVICES).map(({ service, agents: reached }) => (
        <li key={service}>
          <Link className="name" to={links.agents(service)}>
            {service}
          </Link>
          <Acknowledged service={service} reached={reached} revision={revision} />
        </li>
      ))}
      {totals.agentServices > MOST_SERVICES && <Others services={totals.agentServices - MOST_SERVICES} />}
    </ul>
  );
}

function Acknowledged({ service, reached, revision }: { service: string; reached: number; revision: number }) {
  const query = api.useQuery(
    "get",
    "/api/v1/agents",
    { params: { query: { service } } },
    { refetchInterval: REFRESH.chart },
  );
  return (
    <Loaded query={query}>
      {(agents) => {
        const holding = agents.filter((agent) => (agent.revision ?? 0) >= revision).length;
        const rejection = agents.find((agent) => (agent.rejection?.revision ?? 0) >= revision)?.rejection;
        // An agent whose policies are the same is sent nothing, and some may have come or gone since the plan.
        const awaited = Math.max(holding, Math.min(reached, agents.length));
        const done = holding > 0 && holding === awaited;
        return (
          <>
            <Badge
              tone={done ? "good" : "warning"}
              icon={done ? Check : Hourglass}
              label={`${number(holding)} of ${count(awaited, "agent")} acknowledged`}
            />
            {rejection && <Badge tone="bad" icon={CircleAlert} label={`Rejected: ${rejection.cause}`} />}
          </>
        );
      }}
    </Loaded>
  );
}

function Others({ services }: { services: number }) {
  return (
    <li>
      <Link className="name" to={links.agents()}>
        {count(services, "more service")}
      </Link>
      <Loaded query={useAgents({ limit: 1 })}>
        {(fleet) => (
          <span className="muted small">
            {number(fleet.current)} of the fleet's {count(totalOf(fleet), "agent")} are current
          </span>
        )}
      </Loaded>
    </li>
  );
}
