import { BellOff, BellRing, CircleCheck, CircleHelp } from "lucide-react";
import { api, REFRESH } from "../api/client";
import type { AlertState } from "../api/schema";
import type { Look } from "../ui/Badge";

export const ALERT_LOOKS = {
  firing: { label: "Firing", icon: BellRing, tone: "bad" },
  no_data: { label: "No data", icon: CircleHelp, tone: "warning" },
  resolved: { label: "Resolved", icon: CircleCheck, tone: "good" },
  expired: { label: "Closed with no recovery", icon: CircleHelp, tone: "neutral" },
  disabled: { label: "Rule no longer applies", icon: BellOff, tone: "neutral" },
} satisfies Record<AlertState, Look>;

const ALL_OPEN = { params: { query: { open: true, limit: 1000 } } };

export function useOpenIncidents() {
  return api.useQuery("get", "/api/v1/incidents", ALL_OPEN);
}

export function useOpenAlerts() {
  return api.useQuery("get", "/api/v1/alerts", ALL_OPEN);
}

export function useRules() {
  return api.useQuery("get", "/api/v1/policies/alerts", {}, { refetchInterval: REFRESH.settings });
}

/** Whether no rule watches retries or failures, so that having no incidents says nothing. */
export function useOutageRulesOff(): boolean {
  const watching = useRules().data?.some(
    ({ inForce: { enabled, kind } }) => enabled && (kind === "retry-spike" || kind === "failure-rate"),
  );
  return watching === false;
}
