export type Route = { caller: string; target: string };

// Names go in the query, where any character is safe.
const at = (path: string, query: Record<string, string>) => `${path}?${new URLSearchParams(query)}`;

export const links = {
  services: "/",
  service: (name: string) => at("/service", { name }),
  serviceSettings: (name: string) => at("/service/settings", { name }),
  route: ({ caller, target }: Route) => at("/route", { caller, target }),
  policy: ({ caller, target }: Route) => at("/route/policy", { caller, target }),
  alerts: "/alerts",
  alertSettings: "/alerts/settings",
  pauses: "/pauses",
  tokens: "/tokens",
  newToken: (service = "") => at("/tokens/new", service ? { service } : {}),
};

export function routeName({ caller, target }: Route): string {
  return `${caller} › ${target}`;
}

export function sameRoute(one: Route, other: Route): boolean {
  return one.caller === other.caller && one.target === other.target;
}
