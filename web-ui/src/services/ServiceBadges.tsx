import { AgentsBadge } from "../agents/Agents";
import type { ServiceOverview } from "../api/schema";
import { BRAKE_LOOKS } from "../brake/brakes";
import { Badge } from "../ui/Badge";
import { LayerBadge } from "./LayerBadge";

/** Only a service that makes calls is expected to have an agent. */
export function ServiceBadges({ service, calls }: { service: ServiceOverview; calls: boolean }) {
  const { layer, written, discovered, agents, agentsCurrent, brake } = service;
  return (
    <>
      {layer && <LayerBadge layer={layer} />}
      {!written && <Badge label="discovered" />}
      {(discovered || calls) && <AgentsBadge agents={agents} current={agentsCurrent} />}
      {brake && <Badge {...BRAKE_LOOKS[brake]} label={`Brake: ${BRAKE_LOOKS[brake].label.toLowerCase()}`} />}
    </>
  );
}
