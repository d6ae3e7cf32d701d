import { useSearchParams } from "react-router";
import type { Fleet } from "../services/fleet";
import { ALL_LEVELS, ALL_MARKS, type Health, type Level, type Mark, type RatedRoute } from "../services/health";
import { type Route, routeName } from "../shell/links";
import { useSetParameters } from "../ui/useParameter";
import { matcher } from "../ui/words";

export type Trait = Level | Mark;

export const hasTrait = ({ level, marks }: Health, trait: Trait) => level === trait || marks.includes(trait as Mark);

/** What the map shows, all of it kept in the address. */
export function useMapView() {
  const [parameters] = useSearchParams();
  const set = useSetParameters();
  const get = (name: string) => parameters.get(name) ?? "";
  const unselected = { service: "", caller: "", target: "" };
  return {
    table: get("view") === "table",
    search: get("search"),
    focus: get("focus"),
    only: [...ALL_LEVELS, ...ALL_MARKS].find((trait) => trait === get("only")),
    service: get("service"),
    route: get("caller") && get("target") ? { caller: get("caller"), target: get("target") } : undefined,
    filter: (changes: { view?: string; search?: string; only?: string }) => set({ ...changes, offset: "" }),
    select: (chosen?: Route | { service: string }) => set({ ...unselected, ...chosen }),
    focusOn: (service: string) =>
      set({ ...unselected, focus: service, search: "", zoom: "", at: "", offset: "" }, { push: true }),
  };
}

export type MapView = ReturnType<typeof useMapView>;

/** The routes of the service in focus, or else all. */
export function inScope({ routes }: Fleet, focus: string): RatedRoute[] {
  return focus ? routes.filter(({ caller, target }) => caller === focus || target === focus) : routes;
}

export function wanted(routes: RatedRoute[], { search, only }: MapView): RatedRoute[] {
  const matches = matcher(search);
  return routes.filter((route) => (!only || hasTrait(route, only)) && (!search || matches(routeName(route))));
}
