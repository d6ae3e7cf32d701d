import type { Layer } from "../../api/schema";
import { LAYERS } from "../../services/LayerBadge";
import type { Route } from "../../shell/links";
import type { Layout } from "./geometry";
import { layered } from "./layered";
import { neighbours } from "./neighbours";
import { wall } from "./wall";

export type Topology = { services: { name: string; layer: Layer }[]; routes: Route[] };

/** Past these a drawing of every route cannot be read. */
const MOST_DRAWN = { services: 30, routes: 60 };

export function layoutOf({ services, routes }: Topology, focus: string, narrow = false): Layout {
  if (focus) return neighbours(focus, routes);
  const layers = Object.entries(LAYERS)
    .map(([layer, { title }]) => ({
      title,
      names: services.flatMap((each) => (each.layer === layer ? each.name : [])),
    }))
    .filter(({ names }) => names.length > 0);
  const small = services.length <= MOST_DRAWN.services && routes.length <= MOST_DRAWN.routes;
  return small ? layered(layers, routes, narrow) : wall(layers, narrow);
}
