import { api } from "../api/client";
import { routeName } from "../shell/links";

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
