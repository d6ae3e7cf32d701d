import { api } from "../api/client";
import type { Layer } from "../api/schema";
import { type Route, routeName } from "../shell/links";

/** A side that is left out means everyone. */
export type Scope = { caller?: string | null; target?: string | null };

export function useActivePauses() {
  return api.useQuery("get", "/api/v1/pauses");
}

export function scopeOf({ caller, target }: Scope): string {
  if (caller && target) return routeName({ caller, target });
  if (target) return `calls to ${target}`;
  return caller ? `calls from ${caller}` : "everything";
}

/** Background work is held only by a pause that names its route. */
export function covers({ caller, target }: Scope, route: Route & { layer: Layer }): boolean {
  const anyone = route.layer !== "background";
  return (caller ? caller === route.caller : anyone) && (target ? target === route.target : anyone);
}
