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
  /** A period with no end runs until now. */
  route: ({ caller, target }: Route, period: { from?: string; to?: string; last?: string } = {}) =>
    at("/route", { caller, target, ...period }),
  serviceHistory: (name: string) => at("/service/history", { name }),
  /** `section` is an operation. With a `template`, the form opens on a draft that uses it. */
  policy: ({ caller, target }: Route, start: { section?: string; template?: string } = {}) =>
    at("/route/policy", { caller, target, ...start }),
  changePolicy: (template = "") => at("/change", template ? { template } : {}),
  templates: "/templates",
  template: (name: string, copying = "") => at("/template", copying ? { name, copying } : { name }),
  canaries: "/canaries",
  canary: (id: number) => at("/canary", { id: String(id) }),
  history: (entry?: { kind: string; name: string }) =>
    at("/history", entry ? { kind: entry.kind, name: entry.name } : {}),
  revision: (number: number) => at("/revision", { number: String(number) }),
  diff: (from: number, to: number, entry?: { kind: string; name: string }) =>
    at("/diff", { from: String(from), to: String(to), ...(entry && { kind: entry.kind, name: entry.name }) }),
  alerts: "/alerts",
  incident: (id: number) => at("/incident", { id: String(id) }),
  rules: "/rules",
  /** With a `kind`, a rule that does not exist yet is started. */
  rule: (name: string, kind = "") => at("/rule", kind ? { name, kind } : { name }),
  silences: "/silences",
  newSilence: (matchers: { rule?: string; caller?: string; target?: string }) => at("/silences/new", matchers),
  pauses: "/pauses",
  newPause: (scope: { caller?: string; target?: string }) => at("/pauses/new", scope),
  receivers: "/receivers",
  messages: (filter: { state?: string; incident?: string } = {}) => at("/receivers/messages", filter),
  lint: (filter: { service?: string } = {}) => at("/lint", filter),
  explain: (route?: Route) => at("/explain", route ? { caller: route.caller, target: route.target } : {}),
  layers: "/layers",
  layer: (name: string) => at("/layer", { name }),
  waivers: "/waivers",
  files: "/files",
  import: (service = "") => at("/files/import", service ? { service } : {}),
  export: (choice: { format?: string; service?: string } = {}) => at("/files/export", choice),
  audit: (filter: { kind?: string; subject?: string; author?: string } = {}) => at("/audit", filter),
  tokens: "/tokens",
  sessions: "/sessions",
  server: "/server",
  newToken: "/tokens/new",
};

export function routeName({ caller, target }: Route): string {
  return `${caller} › ${target}`;
}

/** Tells routes apart, as no name holds a line break. */
export function routeKey({ caller, target }: Route): string {
  return `${caller}\n${target}`;
}

export function sameRoute(one: { caller?: string | null; target?: string | null }, other: Route): boolean {
  return one.caller === other.caller && one.target === other.target;
}
