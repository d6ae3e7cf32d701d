import type { Alert, Incident } from "../api/schema";
import { links, type Route, routeName } from "../shell/links";
import { around } from "../traffic/period";

export function routeOf({ caller, target }: Alert): Route | undefined {
  return caller && target ? { caller, target } : undefined;
}

export function subjectOf(alert: Alert): string {
  const route = routeOf(alert);
  return route ? routeName(route) : alert.failing;
}

/** The other kinds are about upkeep, which no chart shows and no pause helps. */
export function signalsOutage({ kind }: Alert): boolean {
  return kind !== "agents-behind" && kind !== "waiver-expiring";
}

/** The page that best explains an alert: for a route, its charts from a little before it fired. */
export function placeOf(alert: Alert): string {
  const route = routeOf(alert);
  if (route) return signalsOutage(alert) ? links.route(route, around(alert)) : links.policy(route);
  return alert.kind === "brake-on" ? links.service(alert.failing) : links.agents(alert.failing);
}

/** Those at the failing service first, as the rest only echo them; then those with a route; then the earliest. */
export function mostTellingFirst({ id, failing }: Incident, alerts: Alert[]): Alert[] {
  const rank = (alert: Alert) => (alert.failing === failing ? 0 : 2) + (routeOf(alert) ? 0 : 1);
  return alerts.filter(({ incident }) => incident === id).sort((a, b) => rank(a) - rank(b) || a.id - b.id);
}

/** One alert for each route or service, since several rules often fire on the same. */
export function onePerSubject(alerts: Alert[]): Alert[] {
  return [...Map.groupBy(alerts, subjectOf).values()].flatMap((same) => same.slice(0, 1));
}

/** Until now, if it has not ended. */
export function secondsOf({ startedAt, endedAt }: { startedAt: string; endedAt?: string | null }): number {
  return ((endedAt ? Date.parse(endedAt) : Date.now()) - Date.parse(startedAt)) / 1000;
}
