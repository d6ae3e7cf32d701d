import { useQuery } from "@tanstack/react-query";
import { api, http } from "../api/client";
import { statusOf } from "../api/problem";
import type { FleetMap, Layer, ServiceOverview } from "../api/schema";
import { ALL_MARKS, type Health, type RatedRoute, rated } from "./health";

export type RatedService = ServiceOverview & Health & { layer: Layer; incoming: RatedRoute[]; outgoing: RatedRoute[] };
export type Fleet = { services: Map<string, RatedService>; routes: RatedRoute[] };

/** Trouble is laid at the target's door. A service is calm only if something is known of it, and it is not silent. */
function serviceHealth({ brake }: ServiceOverview, incoming: RatedRoute[], outgoing: RatedRoute[]): Health {
  const marks = ALL_MARKS.filter(
    (mark) => incoming.some((route) => route.marks.includes(mark)) || (mark === "brake" && brake === "overloaded"),
  );
  const worst = (["high", "raised"] as const).find((level) => incoming.some((route) => route.level === level));
  if (worst) return { level: worst, marks };
  const all = [...incoming, ...outgoing];
  if (outgoing.some(({ load }) => !load) || !all.some(({ load }) => load)) return { level: "unknown", marks };
  return { level: all.some(({ load }) => load?.calls) ? "calm" : "idle", marks };
}

export function fleetOf(map: FleetMap): Fleet {
  const routes = map.routes.map(rated);
  const ends = new Map(
    map.services.map(({ name }) => [name, { incoming: [] as RatedRoute[], outgoing: [] as RatedRoute[] }]),
  );
  for (const route of routes) {
    ends.get(route.target)?.incoming.push(route);
    ends.get(route.caller)?.outgoing.push(route);
  }
  const services = new Map<string, RatedService>();
  for (const service of map.services) {
    const { incoming = [], outgoing = [] } = ends.get(service.name) ?? {};
    const health = serviceHealth(service, incoming, outgoing);
    services.set(service.name, { ...service, ...health, layer: service.layer ?? "service", incoming, outgoing });
  }
  return { services, routes };
}

// Comparing thousands of routes with their last values costs more than it saves, as nearly all have changed.
export const fleetQuery = api.queryOptions("get", "/api/v1/map", {}, { structuralSharing: false, staleTime: 1000 });

/** Every service and route. It is large: only a page that shows the whole fleet should ask. */
export function useFleet() {
  return useQuery({ ...fleetQuery, select: fleetOf });
}

/** One service and its routes; null if no policy or agent names it. */
export function useService(name: string) {
  return useQuery({
    queryKey: ["service", name],
    queryFn: async ({ signal }) => {
      try {
        return (await http.GET("/api/v1/services/{name}", { params: { path: { name } }, signal })).data ?? null;
      } catch (error) {
        if (statusOf(error) === 404) return null;
        throw error;
      }
    },
  });
}
