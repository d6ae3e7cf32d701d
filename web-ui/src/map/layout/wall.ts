import { type Band, type Layout, MARGIN, type Point } from "./geometry";

export type Group = { title: string; names: string[] };

const TILE = { width: 132, height: 28 };
const PITCH = { x: 138, y: 34 };
/** Width over height, about that of a window. */
const SHAPE = 1.6;
const MOST_COLUMNS_ON_A_PHONE = 8;

/** A large fleet: each layer's services side by side in order of name, so that a team's stand together. */
export function wall(layers: Group[], narrow: boolean): Layout {
  const total = layers.reduce((sum, { names }) => sum + names.length, 0);
  const wanted = Math.ceil(Math.sqrt((total * PITCH.y * SHAPE) / PITCH.x));
  const columns = narrow ? Math.min(wanted, MOST_COLUMNS_ON_A_PHONE) : wanted;
  const width = columns * PITCH.x + 2 * MARGIN;
  // Titles keep their size when the map is shrunk to fit, so they need more room on a wider one.
  const heading = Math.max(36, width / (narrow ? 15 : 26));
  const places = new Map<string, Point>();
  const bands: Band[] = [];
  let y = 0;
  for (const { title, names } of layers) {
    names.forEach((name, index) => {
      places.set(name, {
        x: MARGIN + ((index % columns) + 0.5) * PITCH.x,
        y: y + heading + (Math.floor(index / columns) + 0.5) * PITCH.y,
      });
    });
    const height = heading + Math.ceil(names.length / columns) * PITCH.y + MARGIN;
    bands.push({ title: `${title} · ${names.length}`, x: 0, y, width, height });
    y += height + MARGIN;
  }
  return {
    width,
    height: y - MARGIN,
    tile: TILE,
    places,
    bands,
    bends: new Map(),
    flow: "y",
    dense: true,
    leastFitted: 0.26,
  };
}
