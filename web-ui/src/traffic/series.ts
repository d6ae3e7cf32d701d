import type { Rates, TrafficPoint } from "../api/schema";
import type { Series } from "../chart/Chart";
import { refusedOf } from "./rates";

const DOTS = "1 4";
const DASHES = "6 4";

function rate(name: string, colour: string, of: (rates: Rates) => number, dash?: string): Series<TrafficPoint> {
  return { name, colour: `var(${colour})`, dash, of: ({ rates }) => (rates ? of(rates) : undefined) };
}

const CALLS = rate("Calls", "--series-1", ({ calls }) => calls);
const ATTEMPTS = rate("Attempts", "--series-2", ({ attempts }) => attempts, DASHES);
const REFUSED = rate("Retries refused", "--series-3", refusedOf, DOTS);
const FAILED = rate("Failed calls", "--bad-line", ({ failed }) => failed, "10 4 1 4");

export const LOAD = [CALLS, ATTEMPTS];
export const RETRIES = [rate("Retries made", "--series-2", ({ retries }) => retries), REFUSED];
export const OUTCOMES = [rate("Rescued by a retry", "--series-2", ({ rescued }) => rescued), FAILED];
export const OVERVIEW = [CALLS, ATTEMPTS, REFUSED, FAILED];

export const LATENCY: Series<TrafficPoint>[] = [
  { name: "p50", colour: "var(--series-1)", of: ({ latency }) => latency?.p50Millis },
  { name: "p99", colour: "var(--series-3)", dash: DASHES, of: ({ latency }) => latency?.p99Millis },
];
