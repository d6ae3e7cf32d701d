import { expect, test } from "vitest";
import type { Layer } from "../../api/schema";
import { curveOf, type Layout, nextPlace, type Point } from "./geometry";
import { layoutOf, type Topology } from "./layout";

const LAYERS: Layer[] = ["gateway", "service", "service", "service", "database", "background"];
const ARROWS = [-1, 1].flatMap((step) => [
  { x: step, y: 0 },
  { x: 0, y: step },
]);

/** Any service may call any, so there are cycles, loops and calls against the order of the layers. */
function tangle(size: number, routeCount: number, seed: number): Topology {
  let state = seed;
  const below = (bound: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
  const services = Array.from({ length: size }, (_, i) => ({ name: `s${i}`, layer: LAYERS[below(6)] as Layer }));
  const pairs = new Set(Array.from({ length: routeCount }, () => below(size * size)));
  const routes = [...pairs].map((pair) => ({ caller: `s${Math.floor(pair / size)}`, target: `s${pair % size}` }));
  return { services, routes };
}

function expectSound(layout: Layout) {
  const { places, tile, width, height } = layout;
  const all = [...places.values()];
  const overlap = (a: Point, b: Point) => Math.abs(a.x - b.x) < tile.width && Math.abs(a.y - b.y) < tile.height;
  expect(all.filter((a) => all.some((b) => a !== b && overlap(a, b)))).toEqual([]);
  expect(all.filter(({ x, y }) => !(x > 0 && x < width && y > 0 && y < height))).toEqual([]);
  const reached = new Set([...places.keys()].slice(0, 1));
  for (const name of reached) {
    for (const arrow of ARROWS) reached.add(nextPlace(places, places.get(name) as Point, arrow) ?? name);
  }
  expect(reached.size, "services that the arrow keys reach").toBe(places.size);
}

test.each([
  [1, 1],
  [5, 8],
  [30, 60],
  [31, 20],
  [200, 8000],
])("%i services and %i routes each get a place of their own, whole or in focus", (size, routes) => {
  for (let seed = 1; seed <= 5; seed++) {
    const topology = tangle(size, routes, seed);
    const whole = layoutOf(topology, "");
    expect(whole.places.size).toBe(size);
    expectSound(whole);
    expectSound(layoutOf(topology, "s0"));
    for (const { caller, target } of topology.routes.slice(0, 60)) {
      const curve = curveOf(whole.places.get(caller) as Point, whole.places.get(target) as Point, [], whole, 1);
      expect(curve.path).not.toContain("NaN");
    }
  }
});

test("callers stand above their targets, a cycle breaks where it closes, and a long route passes between tiles", () => {
  const layers = { db: "database", edge: "gateway", a: "service", z: "service" } as const;
  const { places, bends, tile } = layoutOf(
    {
      services: Object.entries(layers).map(([name, layer]) => ({ name, layer })),
      routes: ["edge z", "z a", "a z", "z db"].map((text) => {
        const [caller = "", target = ""] = text.split(" ");
        return { caller, target };
      }),
    },
    "",
  );
  expect([...places].sort(([, a], [, b]) => a.y - b.y).map(([name]) => name)).toEqual(["edge", "z", "a", "db"]);
  expect(Math.abs((bends.get("z\ndb")?.[0]?.x ?? NaN) - (places.get("a")?.x ?? NaN))).toBeGreaterThan(tile.width / 2);
});
