import { BellOff, BellRing, CircleCheck, CircleHelp } from "lucide-react";
import { api, REFRESH } from "../api/client";
import type { Alert, AlertState } from "../api/schema";
import { links } from "../shell/links";
import type { Look } from "../ui/Badge";

export const SPIKE_RULE = "retry-spike";

export const ALERT_LOOKS = {
  firing: { label: "Firing", icon: BellRing, tone: "bad" },
  no_data: { label: "No data", icon: CircleHelp, tone: "warning" },
  resolved: { label: "Resolved", icon: CircleCheck, tone: "good" },
  expired: { label: "Closed with no data", icon: CircleHelp, tone: "neutral" },
  disabled: { label: "Rule switched off", icon: BellOff, tone: "neutral" },
} satisfies Record<AlertState, Look>;

export function placeOf({ caller, target }: Alert): string {
  return caller && target ? links.route({ caller, target }) : links.alerts;
}

export function useOpenAlerts() {
  return api.useQuery("get", "/api/v1/alerts", { params: { query: { open: true, limit: 1000 } } });
}

export function useSpikeRule() {
  return api.useQuery(
    "get",
    "/api/v1/policies/alerts/{name}",
    { params: { path: { name: SPIKE_RULE } } },
    { refetchInterval: REFRESH.settings },
  );
}

export function useReceivers() {
  return api.useQuery("get", "/api/v1/policies/receivers", {}, { refetchInterval: REFRESH.settings });
}
