import { expect, test } from "vitest";
import type { RouteLoad, RouteOverview } from "../api/schema";
import { fleetOf } from "./fleet";
import { healthOf, worstFirst } from "./health";

const load = (changes: Partial<RouteLoad> = {}): RouteLoad => ({
  calls: 100,
  attempts: 100,
  retriesWanted: 0,
  failed: 0,
  refusedBy: [],
  ...changes,
});
const route = (caller: string, target: string, load?: RouteLoad): RouteOverview => ({
  caller,
  target,
  paused: false,
  load,
});

function fleet(...routes: RouteOverview[]) {
  const names = new Set(routes.flatMap(({ caller, target }) => [caller, target]));
  const services = [...names].map((name) => ({ name, written: true, discovered: true, agents: 1, agentsCurrent: 1 }));
  return fleetOf({ services, routes });
}

test.each([
  [undefined, "unknown", []],
  [load({ calls: 0 }), "idle", []],
  [load({ retriesWanted: 9 }), "calm", []],
  [load({ retriesWanted: 10 }), "raised", []],
  [load({ retriesWanted: 25, refusedBy: ["budget", "breaker"] }), "high", ["breaker"]],
  [load({ calls: 0, retriesWanted: 0.1 }), "high", []],
  [load({ failed: 100 }), "calm", ["failing"]],
])("a load of %j is %s, marked %j", (given, level, marks) => {
  expect(healthOf(route("a", "b", given))).toEqual({ level, marks });
});

test("a service answers for the routes to it, and a silent one is not calm however well it is called", () => {
  const { services } = fleet(
    route("edge", "silent", load()),
    route("silent", "unheard"),
    route("edge", "slow", load({ retriesWanted: 50 })),
  );
  const levels = Object.fromEntries([...services].map(([name, { level }]) => [name, level]));
  expect(levels).toEqual({ edge: "calm", silent: "unknown", unheard: "unknown", slow: "high" });
});

test("a route that fails without retrying ranks above those with no data", () => {
  const { routes } = fleet(route("a", "fine", load()), route("b", "unheard"), route("a", "db", load({ failed: 90 })));
  expect(routes.sort(worstFirst).map(({ target }) => target)).toEqual(["db", "unheard", "fine"]);
});
