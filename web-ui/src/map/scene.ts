import type { Fleet, RatedService } from "../services/fleet";
import { ALL_LEVELS, inTrouble, type RatedRoute, worstFirst } from "../services/health";
import { sameRoute } from "../shell/links";
import { matcher } from "../ui/words";
import type { Layout } from "./layout/geometry";
import { inScope, type MapView, wanted } from "./view";

/** How many lines a dense map draws: unasked, and for a selection or a filter. */
const MOST_LINES = { unasked: 12, asked: 25 };

const MOST_NAMED = 30;

/** What to draw on a layout, and what to play down. */
export type Scene = {
  /** With their lines dimmed if they are not `lit`. */
  lines: { route: RatedRoute; lit: boolean }[];
  /** How many routes the lines were picked from. */
  candidates: number;
  /** The services that bear on the selection, search or filter; undefined when there is none. */
  lit?: Set<string>;
  /** Those to name where tiles are too small for names, the most important first. */
  named: RatedService[];
};

export type Drawing = { fleet: Fleet; layout: Layout; scene: Scene; view: MapView; zoom: number };

/** Below this zoom a tile has no room for a name. */
export const LEGIBLE = 0.55;

export function sceneOf(fleet: Fleet, { dense, places }: Layout, view: MapView): Scene {
  const { route, search, only } = view;
  // Everything on show bears on the service in focus.
  const service = view.service === view.focus ? "" : view.service;
  const routes = inScope(fleet, view.focus).filter(({ caller, target }) => places.has(caller) && places.has(target));
  const matches = matcher(search);
  const found = search ? [...places.keys()].filter(matches) : [];

  let chosen: RatedRoute[] | undefined;
  if (route) chosen = routes.filter((each) => sameRoute(each, route));
  else if (service) chosen = routes.filter(({ caller, target }) => caller === service || target === service);
  else if (search || only) chosen = wanted(routes, view);
  // A search that finds many services is about them, and their routes would bury them.
  const manyFound = dense && found.length > 1 && !route && !service && !only;
  if (manyFound) chosen = chosen?.filter(inTrouble);

  const candidates = chosen ?? routes.filter(inTrouble);
  const drawn = dense ? candidates.toSorted(worstFirst).slice(0, MOST_LINES[chosen ? "asked" : "unasked"]) : routes;
  const ends = (some: RatedRoute[]) => [...some.map(({ target }) => target), ...some.map(({ caller }) => caller)];
  const lit = chosen && new Set([service, ...(route || service || only ? [] : found), ...ends(chosen)]);

  const services = (names: Iterable<string>) => [...names].flatMap((name) => fleet.services.get(name) ?? []);
  const notable = services(places.keys())
    .filter(
      ({ level, marks, outgoing }) => marks.length > 0 || level === "high" || level === "raised" || isSilent(outgoing),
    )
    .sort((a, b) => ALL_LEVELS.indexOf(a.level) - ALL_LEVELS.indexOf(b.level));
  const chosenRoutes = new Set(chosen);
  return {
    lines: drawn.map((each) => ({ route: each, lit: !chosen || chosenRoutes.has(each) })),
    candidates: dense ? candidates.length : drawn.length,
    lit,
    named: [
      ...new Set(
        lit
          ? services([view.focus, service, ...(service || route ? [] : found), ...ends(drawn)])
          : [...services([view.focus]), ...notable],
      ),
    ].slice(0, MOST_NAMED),
  };
}

const isSilent = (outgoing: RatedRoute[]) => outgoing.some(({ load }) => !load);
