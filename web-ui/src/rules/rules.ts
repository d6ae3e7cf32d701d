import { api } from "../api/client";
import type { AlertRule, RuleKind, StoredAlert } from "../api/schema";
import { number } from "../ui/format";

export function useKinds() {
  return api.useQuery("get", "/api/v1/alert-kinds", {}, { refetchInterval: false });
}

export function isBuiltIn({ name, inForce }: StoredAlert): boolean {
  return name === inForce.kind;
}

const exact = (value: number) => String(Number(value.toPrecision(6)));

function trigger({ kind, threshold, causes, minCount, window, notice }: AlertRule): string {
  const share = `${exact((threshold ?? 0) * 100)}%`;
  const amount = `${number(minCount ?? 1)} or more`;
  const triggers: Record<RuleKind, string> = {
    "retry-spike": `A route wants ${exact(threshold ?? 0)} retries a call`,
    "failure-rate": `${share} of a route's calls fail`,
    "frequent-cause": `${share} of a route's attempts fail with ${causes?.join(" or ") ?? "one cause"}`,
    "brake-on": "The brake refuses retries to a target",
    "breaker-open": `A breaker refuses ${amount} calls within ${window}`,
    "dead-letters": `A consumer gives up on ${amount} messages within ${window}`,
    "service-silent": "A service has no agent connected",
    "agents-behind": "An agent lacks its latest policies",
    "waiver-expiring": `A waiver expires within ${notice}`,
  };
  return kind ? triggers[kind] : "";
}

/** When a rule in force fires, in a line. */
export function conditionOf(rule: AlertRule): string {
  const { baselineFactor, causes, pendingFor } = rule;
  const baseline = baselineFactor && !causes ? `, and ${exact(baselineFactor)} times its baseline` : "";
  return `${trigger(rule)}${baseline}${pendingFor && !/^0[a-z]*$/.test(pendingFor) ? `, for ${pendingFor}` : ""}`;
}

/** What it is narrowed to; empty if it watches everything. */
export function reachOf({ callers, targets, services, except }: AlertRule): string {
  return Object.entries({ from: callers, to: targets, of: services, except })
    .flatMap(([word, names]) => (names ? `${word} ${names.join(", ")}` : []))
    .join("; ");
}
