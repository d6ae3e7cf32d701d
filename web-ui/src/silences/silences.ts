import { api } from "../api/client";
import { type Scope, scopeOf } from "../pauses/pauses";

/** What is left out matches anything, and a name may end in `*`. */
export type Matchers = Scope & { rule?: string | null };

/** Those in force or scheduled. */
export function useSilences() {
  return api.useQuery("get", "/api/v1/silences");
}

function matches(pattern?: string | null, name?: string | null): boolean {
  if (!pattern) return true;
  return pattern.endsWith("*") ? (name?.startsWith(pattern.slice(0, -1)) ?? false) : pattern === name;
}

/** Whether a silence covers an alert; or, given a route with no rule, some of its alerts. */
export function covers(silence: Matchers, { rule, caller, target }: Matchers): boolean {
  // An alert about a service itself has it as its caller, and is matched by naming it on either side.
  return (
    (!rule || matches(silence.rule, rule)) &&
    matches(silence.caller, caller) &&
    matches(silence.target, target ?? caller)
  );
}

export function silencedBy(matchers: Matchers): string {
  const { rule, caller, target } = matchers;
  if (!rule) return scopeOf(matchers);
  return caller || target ? `${rule} on ${scopeOf(matchers)}` : `${rule} everywhere`;
}
