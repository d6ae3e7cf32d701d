import { api, REFRESH } from "../api/client";
import type { Canary } from "../api/schema";
import type { Route } from "../shell/links";

/** A canary changes what some agents do, and makes no revision unless it is promoted. With no service, everyone's. */
export function useCanaries(service?: string) {
  const query = { service, limit: 100 };
  return api.useQuery("get", "/api/v1/canaries", { params: { query } }, { refetchInterval: REFRESH.settings });
}

/** Those of its changes that are not another route's. */
export function changesTo({ caller, target }: Route, { service, changes }: Canary) {
  if (service !== caller) return [];
  return changes.filter(({ field }) => !field.startsWith("calls.") || `${field}.`.startsWith(`calls.${target}.`));
}
