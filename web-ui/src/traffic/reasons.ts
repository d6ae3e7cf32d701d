import type { Reason } from "../api/schema";

/** Why a failed call was not tried again, and what that means. */
export const REASONS: Record<Reason, [label: string, meaning: string]> = {
  not_retryable: ["Not retryable", "The policy does not retry this kind of failure."],
  unsafe_to_repeat: ["Unsafe to repeat", "A write with no key, or a body that cannot be sent twice."],
  outcome_unknown: ["Outcome unknown", "A write may have landed."],
  retries_used_up: ["Retries used up", "Every attempt that the policy allows failed."],
  out_of_time: ["Out of time", "The retry window, a timeout or the caller's deadline."],
  cancelled: ["Cancelled", "The caller gave up."],
  spent_below: ["Spent below", "A service further down has already retried."],
  retry_above: ["Retry above", "The call was itself part of a retry further up."],
  budget: ["Budget", "The process had used its allowance."],
  brake: ["Brake", "The server had stopped retries to the target."],
  breaker: ["Breaker", "The circuit breaker was open."],
  paused: ["Paused", "Someone had paused retries."],
  no_policy_yet: ["No policy yet", "The agent had not heard from the server."],
  observed: ["Observed", "Would have been retried, but the mode is observe."],
};
