import { api, REFRESH } from "../api/client";
import type { Settings } from "../api/schema";
import { differences } from "../drafts/edits";
import { capitalised, count } from "../ui/format";

export function useTemplates() {
  return api.useQuery("get", "/api/v1/policies/templates", {}, { refetchInterval: REFRESH.settings });
}

/** The gist of what a template sets. */
export function summaryOf(settings: Settings): string {
  const { retries, backoff, retryWindow, attemptTimeout, breaker } = settings;
  const parts = [
    retries != null && count(retries, "retry", "retries"),
    backoff?.schedule && `waits of ${backoff.schedule.join(", ")}`,
    backoff?.base && `waits ${backoff.multiplier === 1 ? "of" : "from"} ${backoff.base}`,
    retryWindow && `within ${retryWindow}`,
    attemptTimeout && attemptTimeout !== "none" && `${attemptTimeout} an attempt`,
    breaker && `breaker ${breaker.enabled === false ? "off" : "on"}`,
  ].filter(Boolean);
  const fields = differences({}, settings).map(({ path }) => path.join("."));
  return capitalised(`${parts.join(", ") || `sets ${fields.join(", ") || "nothing"}`}.`);
}
