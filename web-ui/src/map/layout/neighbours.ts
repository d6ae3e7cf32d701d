import type { Route } from "../../shell/links";
import { type Band, HEADING, type Layout, MARGIN, type Point } from "./geometry";

const TILE = { width: 156, height: 32 };
const PITCH = { x: 164, y: 40 };
/** A side longer than this is set in two columns. */
const MOST_ROWS = 20;
const GAP = 96;

/** One service between its callers and its targets. One that is both stands with the targets. */
export function neighbours(focus: string, routes: Route[]): Layout {
  const others = routes.filter(({ caller, target }) => caller !== target);
  const targets = new Set(others.flatMap(({ caller, target }) => (caller === focus ? target : [])));
  const callers = others.flatMap(({ caller, target }) => (target === focus && !targets.has(caller) ? caller : []));
  const longest = Math.max(1, callers.length, targets.size);
  const rows = longest > MOST_ROWS ? Math.max(MOST_ROWS, Math.ceil(longest / 2)) : longest;
  const height = rows * PITCH.y + 2 * HEADING;
  // The service stays on the first screen, however long a side is.
  const middle = HEADING + (Math.min(rows, MOST_ROWS) * PITCH.y) / 2;

  const places = new Map<string, Point>();
  const bands: Band[] = [];
  let x = 0;
  function side(title: string, names: string[]) {
    const columns = Math.ceil(names.length / rows);
    const used = Math.ceil(names.length / columns);
    const top = Math.max(HEADING, middle - (used * PITCH.y) / 2);
    names.forEach((name, index) => {
      places.set(name, {
        x: x + MARGIN + (Math.floor(index / used) + 0.5) * PITCH.x,
        y: top + ((index % used) + 0.5) * PITCH.y,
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
  places.set(focus, { x: x + TILE.width / 2, y: middle });
  x += TILE.width;
  if (targets.size > 0) {
    x += GAP;
    side("Targets", [...targets]);
  }
  return {
    width: x,
    height,
    tile: TILE,
    places,
    bands,
    bends: new Map(),
    flow: "x",
    dense: longest > rows,
    leastFitted: 0.7,
  };
}
