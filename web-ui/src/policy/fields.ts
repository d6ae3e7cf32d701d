import type { Option } from "../ui/Field";

export type PolicyField = {
  /** As in a policy file. */
  key: string;
  label: string;
  help?: string;
  options?: Option[];
  isList?: boolean;
};

export type FieldGroup = { key: string; title: string; about: string; fields: PolicyField[] };

export const words = (...values: string[]): Option[] => values.map((value) => [value, value]);

export const switched = (on: string, off: string): Option[] => [
  ["true", on],
  ["false", off],
];

export const MODE: PolicyField = {
  key: "mode",
  label: "Mode",
  help: "Observe changes nothing, and reports what it would have done.",
  options: words("enforce", "observe"),
};

export const ON_EXHAUSTED: PolicyField = {
  key: "onExhausted",
  label: "When retries end",
  help: "Hold keeps trying at the longest wait.",
  options: words("dead-letter", "hold"),
};

export const GROUPS: FieldGroup[] = [
  {
    key: "backoff",
    title: "Backoff",
    about: "How long to wait before each retry. Write durations like 200ms, 2s or 1m.",
    fields: [
      { key: "backoff.base", label: "First wait" },
      { key: "backoff.multiplier", label: "Multiplier", help: "1 keeps the wait fixed." },
      { key: "backoff.max", label: "Longest wait" },
      {
        key: "backoff.jitter",
        label: "Jitter",
        options: words("full", "equal", "decorrelated", "proportional", "none"),
      },
      { key: "backoff.spread", label: "Spread", help: "For proportional jitter, 0 to 1." },
      { key: "backoff.immediateFirst", label: "Skip the first wait", options: switched("yes", "no") },
      {
        key: "backoff.schedule",
        label: "Schedule",
        help: "Waits such as 10s, 30s, 1m, in place of first, multiplier and longest.",
        isList: true,
      },
    ],
  },
  {
    key: "limits",
    title: "Time limits",
    about: "Write none to lift an inherited timeout.",
    fields: [
      { key: "retryWindow", label: "Retry window", help: "No retry starts later than this." },
      { key: "attemptTimeout", label: "Attempt timeout", help: "Ends one attempt." },
      { key: "totalTimeout", label: "Total timeout", help: "Ends the whole call." },
    ],
  },
  {
    key: "conditions",
    title: "What is retried",
    about: "Statuses, gRPC codes, network errors or exception names, separated by commas: transient, 500.",
    fields: [
      { key: "retryOn", label: "Retry on", help: "Replaces the inherited list.", isList: true },
      { key: "neverRetryOn", label: "Never retry on", help: "Wins over the other list.", isList: true },
      {
        key: "idempotency",
        label: "Idempotency",
        help: "Keyed: the target deduplicates. Safe: every call may be repeated.",
        options: words("auto", "keyed", "safe"),
      },
    ],
  },
  {
    key: "budget",
    title: "Budget",
    about: "Each process's own allowance of retries to the target.",
    fields: [
      { key: "budget.tokens", label: "Tokens", help: "A retry costs 1, or 2 after a timeout." },
      { key: "budget.perSuccess", label: "Earned per success", help: "By a call that needed no retry." },
    ],
  },
  {
    key: "breaker",
    title: "Breaker",
    about:
      "Fails calls at once while the target is failing. Writing any field switches it on, unless it is set to off.",
    fields: [
      { key: "breaker.enabled", label: "Breaker", options: switched("on", "off") },
      { key: "breaker.failureRate", label: "Failure rate", help: "The share that opens it: 0.5 or 50%." },
      { key: "breaker.minCalls", label: "Fewest calls", help: "With fewer, it stays closed." },
      { key: "breaker.window", label: "Looks back" },
      { key: "breaker.openFor", label: "Stays open for" },
      { key: "breaker.probes", label: "Probes to close" },
    ],
  },
];
