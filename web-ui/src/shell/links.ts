export type Route = { caller: string; target: string };

// Names go in the query, where any character is safe.
const at = (path: string, query: Record<string, string>) => `${path}?${new URLSearchParams(query)}`.replace(/\?$/, "");

export const links = {
  map: "/",
  services: "/services",
  table: (filter: { focus?: string; search?: string }) => at("/", { view: "table", ...filter }),
  focus: (service: string) => at("/", { focus: service }),
  agents: (service = "") => at("/agents", service ? { service } : {}),
  addService: (service = "") => at("/add-service", service ? { service } : {}),
  service: (name: string) => at("/service", { name }),
  serviceSettings: (name: string) => at("/service/settings", { name }),
  route: ({ caller, target }: Route) => at("/route", { caller, target }),
  policy: ({ caller, target }: Route) => at("/route/policy", { caller, target }),
  alerts: "/alerts",
  alertSettings: "/alerts/settings",
  pauses: "/pauses",
  tokens: "/tokens",
  newToken: "/tokens/new",
};

export function routeName({ caller, target }: Route): string {
  return `${caller} › ${target}`;
}

/** Tells routes apart, as no name holds a line break. */
export function routeKey({ caller, target }: Route): string {
  return `${caller}\n${target}`;
}

export function sameRoute(one: Route, other: Route): boolean {
  return one.caller === other.caller && one.target === other.target;
}
