import { type Route, routeKey } from "../../shell/links";
import { type Band, HEADING, type Layout, MARGIN, type Point } from "./geometry";
import type { Group } from "./wall";

const TILE = { width: 156, height: 40 };
const PITCH = { x: 180, y: 112 };
const BEND_WIDTH = 20;
const MOST_IN_A_ROW = 6;
const SWEEPS = 4;

/** A service, or the place where a route passes through a row. */
type Slot = Point & { width: number; linked: Slot[] };

/** A small fleet: a band for each layer, callers above their targets, and routes led between the tiles. */
export function layered(layers: Group[], routes: Route[], narrow: boolean): Layout {
  const rows: Slot[][] = [];
  const tiles = new Map<string, Slot & { row: number }>();
  const bands: Omit<Band, "width">[] = [];
  let y = 0;
  for (const { title, names } of layers) {
    const ranked = rowsOf(names, routes);
    ranked.forEach((members, index) => {
      const centre = y + HEADING + TILE.height / 2 + index * PITCH.y;
      const row = members.map((name) => {
        const tile = { x: 0, y: centre, width: PITCH.x, linked: [], row: rows.length };
        tiles.set(name, tile);
        return tile;
      });
      rows.push(row);
    });
    const height = HEADING + TILE.height + (ranked.length - 1) * PITCH.y + 24;
    bands.push({ title, x: 0, y, height });
    y += height + MARGIN;
  }

  const bends = new Map<string, Slot[]>();
  for (const route of routes) {
    const [top, bottom] = [tiles.get(route.caller), tiles.get(route.target)].sort((a, b) => (a?.y ?? 0) - (b?.y ?? 0));
    if (!top || !bottom || top.row === bottom.row) continue;
    const passes = rows.slice(top.row + 1, bottom.row).map((row) => {
      const bend: Slot = { x: 0, y: row[0]?.y ?? 0, width: BEND_WIDTH, linked: [] };
      row.push(bend);
      return bend;
    });
    [top, ...passes, bottom].reduce((above: Slot, below: Slot) => {
      above.linked.push(below);
      below.linked.push(above);
      return below;
    });
    bends.set(routeKey(route), passes);
  }

  const width = Math.max((narrow ? 2 : 3.5) * PITCH.x, ...rows.map(widthOf)) + 2 * MARGIN;
  untangle(rows, width);
  return {
    width,
    height: y - MARGIN,
    tile: TILE,
    places: tiles,
    bands: bands.map((band) => ({ ...band, width })),
    bends: new Map([...bends].map(([key, passes]) => [key, passes.flatMap(straightPastTiles)])),
    flow: "y",
    dense: false,
    leastFitted: 0.6,
  };
}

const straightPastTiles = ({ x, y }: Point) => [-1, 1].map((side) => ({ x, y: y + (side * TILE.height) / 2 }));

const widthOf = (row: Slot[]) => row.reduce((sum, { width }) => sum + width, 0);

/** Puts each service below its callers in the same layer, but for the route that closes a cycle. */
function rowsOf(names: string[], routes: Route[]): string[][] {
  const members = new Set(names);
  const entries = routes.flatMap(({ caller, target }) => (!members.has(caller) && members.has(target) ? target : []));
  // Depth first from where calls come in: the reverse of the order of finishing has callers first.
  const order: string[] = [];
  function visit(name: string) {
    if (!members.delete(name)) return;
    for (const { caller, target } of routes) if (caller === name) visit(target);
    order.unshift(name);
  }
  [...entries, ...names].forEach(visit);

  const rows: string[][] = [];
  for (const name of order) {
    const callers = routes.flatMap(({ caller, target }) => (target === name ? caller : []));
    const below = rows.findLastIndex((row) => row.some((each) => callers.includes(each)));
    const free = rows.find((row, index) => index > below && row.length < MOST_IN_A_ROW);
    if (free) free.push(name);
    else rows.push([name]);
  }
  return rows.map((row) => row.sort());
}

/** Sorts each row by where its neighbours stand, going down and up again, which removes most crossings. */
function untangle(rows: Slot[][], width: number) {
  function spread(row: Slot[]) {
    let x = (width - widthOf(row)) / 2;
    for (const slot of row) {
      slot.x = x + slot.width / 2;
      x += slot.width;
    }
  }
  rows.forEach(spread);
  for (let sweep = 0; sweep <= SWEEPS; sweep++) {
    const down = sweep % 2 === 0;
    for (const row of down ? rows : rows.toReversed()) {
      const pull = ({ x, y, linked }: Slot) => {
        const settled = linked.filter((other) => other.y < y === down);
        return settled.length === 0 ? x : settled.reduce((sum, other) => sum + other.x, 0) / settled.length;
      };
      spread(row.sort((a, b) => pull(a) - pull(b)));
    }
  }
}
