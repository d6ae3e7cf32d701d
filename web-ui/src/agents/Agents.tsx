import { keepPreviousData } from "@tanstack/react-query";
import { Check, Hourglass, Unplug } from "lucide-react";
import { api } from "../api/client";
import type { FoundAgents, paths } from "../api/schema";
import { Badge } from "../ui/Badge";
import { count } from "../ui/format";

export function useAgents(query: paths["/api/v1/agents/search"]["get"]["parameters"]["query"]) {
  return api.useQuery("get", "/api/v1/agents/search", { params: { query } }, { placeholderData: keepPreviousData });
}

export function totalOf({ rejecting, behind, current }: FoundAgents): number {
  return rejecting + behind + current;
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
  const { data, isSuccess } = useAgents({ service, limit: 1 });
  return isSuccess && <AgentsBadge agents={totalOf(data)} current={data.current} />;
}
