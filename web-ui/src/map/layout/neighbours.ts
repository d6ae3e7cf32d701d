import type { Route } from "../../shell/links";
import { type Band, HEADING, type Layout, MARGIN, type Point } from "./geometry";

const TILE = { width: 168, height: 32 };
const PITCH = { x: 176, y: 40 };
const MOST_ROWS = 20;
const GAP = 112;

/** One service between its callers and its targets. One that is both stands with the targets. */
export function neighbours(focus: string, routes: Route[]): Layout {
  const others = routes.filter(({ caller, target }) => caller !== target);
  const targets = new Set(others.flatMap(({ caller, target }) => (caller === focus ? target : [])));
  const callers = others.flatMap(({ caller, target }) => (target === focus && !targets.has(caller) ? caller : []));
  const longest = Math.max(1, callers.length, targets.size);
  const rows = Math.min(longest, Math.max(MOST_ROWS, Math.ceil(Math.sqrt(longest * 3))));
  const height = rows * PITCH.y + 2 * HEADING;

  const places = new Map<string, Point>();
  const bands: Band[] = [];
  let x = 0;
  function side(title: string, names: string[]) {
    const columns = Math.ceil(names.length / rows);
    const used = Math.ceil(names.length / columns);
    names.forEach((name, index) => {
      places.set(name, {
        x: x + MARGIN + (Math.floor(index / used) + 0.5) * PITCH.x,
        y: height / 2 + ((index % used) - (used - 1) / 2) * PITCH.y,
      });
    });
    const width = columns * PITCH.x + 2 * MARGIN;
    bands.push({ title: `${title} · ${names.length}`, x, y: 0, width, height });
    x += width;
  }
  if (callers.length > 0) {
    side("Callers", callers);
    x += GAP;
  }
  places.set(focus, { x: x + TILE.width / 2, y: height / 2 });
  x += TILE.width;
  if (targets.size > 0) {
    x += GAP;
    side("Targets", [...targets]);
  }
  return { width: x, height, tile: TILE, places, bands, bends: new Map(), flow: "x", dense: longest > rows };
}
