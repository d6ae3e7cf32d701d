import { api } from "../api/client";
import { session, useDenial } from "../session/session";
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

/** Why the user may pause or silence none of the scopes. A route is its caller's, and all calls to a target are the target's. */
export function useScopeDenial(...scopes: Scope[]): string | undefined {
  const own = session.useValue().identity?.services;
  // No service is named "*", so a token limited to some is denied what covers them all.
  const owners = scopes.map(({ caller, target }) => caller || target || "*");
  return useDenial("editor", owners.find((owner) => own?.includes(owner)) ?? owners[0]);
}
