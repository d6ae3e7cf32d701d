export type Point = { x: number; y: number };
export type Size = { width: number; height: number };

/** A titled area: a layer, or one side of a service in focus. */
export type Band = Point & Size & { title: string };

/** Where things are, at full size. It depends on who calls whom and on nothing that is measured. */
export type Layout = Size & {
  tile: Size;
  /** The centre of each service's tile. */
  places: Map<string, Point>;
  bands: Band[];
  /** By route key: where a route passes between the tiles of the rows that it skips, from the top down. */
  bends: Map<string, Point[]>;
  /** The axis along which calls flow. */
  flow: "x" | "y";
  /** Whether there are too many routes to draw them all. */
  dense: boolean;
  /** The zoom below which it is better scrolled than shrunk. */
  leastFitted: number;
};

/** Room in a band for its title. */
export const HEADING = 36;
export const MARGIN = 16;

export type Curve = { path: string; start: Point; at(share: number): Point };

/** A route's line, from the edge of its caller's tile to the edge of its target's. */
export function curveOf(from: Point, to: Point, bends: Point[], { tile, flow }: Layout, zoom: number): Curve {
  const across = flow === "y" ? "x" : "y";
  const [depth, breadth] = flow === "y" ? [tile.height, tile.width] : [tile.width, tile.height];
  const point = (along: number, aside: number) => (flow === "y" ? { x: aside, y: along } : { x: along, y: aside });
  const level = from[flow] === to[flow];
  const forward = to[flow] > from[flow];
  // A line leaves towards where it is going, and one against the flow keeps clear of its opposite.
  const port = (centre: Point, towards: Point, side: number, shift: number) => {
    const lean = Math.max(-0.25, Math.min(0.25, (towards[across] - centre[across]) / (breadth * 8)));
    return point(centre[flow] + (side * depth) / 2, centre[across] + (lean + shift) * breadth);
  };
  const via = forward ? bends : bends.toReversed();
  const [leaves, arrives] = forward ? [1, -1] : [-1, level ? -1 : 1];
  const shift = forward ? 0 : 0.22;
  const start = port(from, via[0] ?? to, leaves, shift);
  const end = port(to, via.at(-1) ?? from, arrives, from === to ? -shift : shift);

  const stops = [start, ...via, end];
  const segments = stops.slice(1).map((b, index) => {
    const a = stops[index] as Point;
    const middle = level ? a[flow] - 40 : (a[flow] + b[flow]) / 2;
    return [a, point(middle, a[across]), point(middle, b[across]), b] as const;
  });
  const shown = ({ x, y }: Point) => `${(x * zoom).toFixed(1)} ${(y * zoom).toFixed(1)}`;
  return {
    path: `M${shown(start)}${segments.map(([, ...rest]) => `C${rest.map(shown).join(" ")}`).join("")}`,
    start: { x: start.x * zoom, y: start.y * zoom },
    at(t) {
      const [a, b, c, d] = segments.at(-1) as (typeof segments)[number];
      const u = 1 - t;
      const on = (axis: "x" | "y") =>
        u ** 3 * a[axis] + 3 * u * u * t * b[axis] + 3 * u * t * t * c[axis] + t ** 3 * d[axis];
      return { x: on("x") * zoom, y: on("y") * zoom };
    },
  };
}

/** The place that an arrow key leads to: the nearest that way, preferring those straight ahead. */
export function nextPlace(places: Map<string, Point>, from: Point, direction: Point): string | undefined {
  let best: string | undefined;
  let least = Infinity;
  for (const [name, { x, y }] of places) {
    const ahead = (x - from.x) * direction.x + (y - from.y) * direction.y;
    const aside = Math.abs((x - from.x) * direction.y + (y - from.y) * direction.x);
    // Up and down go row by row, so that every row can be reached.
    const cost = direction.y ? ahead * 1000 + aside : ahead + aside * 1000;
    if (ahead > 0 && cost < least) [best, least] = [name, cost];
  }
  return best;
}
