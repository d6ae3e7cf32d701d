import { AgentsBadge } from "../agents/Agents";
import type { ServiceOverview } from "../api/schema";
import { Badge } from "../ui/Badge";
import { LayerBadge } from "./LayerBadge";

export function ServiceBadges({ service }: { service: ServiceOverview }) {
  const { layer, written, discovered, agents, agentsCurrent, routes } = service;
  return (
    <>
      {layer && <LayerBadge layer={layer} />}
      {!written && <Badge label="discovered" />}
      {(discovered || routes.length > 0) && <AgentsBadge agents={agents} current={agentsCurrent} />}
    </>
  );
}
