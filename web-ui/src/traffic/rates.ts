import type { Rates, RouteTraffic, TrafficPoint } from "../api/schema";
import type { Stretch } from "../chart/time";
import { number } from "../ui/format";

/** The name under which the server counts whatever is past its limits. */
export const OVERFLOW = "(overflow)";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** Short enough for an axis. */
export function amount(value: number): string {
  return value < 10_000 ? number(value) : compact.format(value);
}

export function millis(value: number): string {
  if (value < 1000) return `${number(value)} ms`;
  return value < 600_000 ? `${number(value / 1000)} s` : `${number(value / 60_000)} min`;
}

export function hasData({ points }: RouteTraffic): boolean {
  return points.some(({ rates }) => rates);
}

export function refusedOf(rates: Pick<Rates, "retries" | "retriesWanted">): number {
  return Math.max(0, rates.retriesWanted - rates.retries);
}

/** The mean of the last few seconds; undefined if none of them has data, however much came before. */
export function latest({ points, stepSeconds }: Pick<RouteTraffic, "points" | "stepSeconds">, seconds: number) {
  const known = points.slice(-Math.ceil(seconds / stepSeconds)).flatMap(({ rates }) => rates ?? []);
  if (known.length === 0) return undefined;
  const mean = (of: (rates: Rates) => number) => known.reduce((sum, rates) => sum + of(rates), 0) / known.length;
  return {
    calls: mean(({ calls }) => calls),
    attempts: mean(({ attempts }) => attempts),
    retries: mean(({ retries }) => retries),
    refused: mean(refusedOf),
    rescued: mean(({ rescued }) => rescued),
    failed: mean(({ failed }) => failed),
  };
}

/** Where there is no data: from the last point before each gap to the first after it. */
export function gaps(points: TrafficPoint[]): Stretch[] {
  const found: Stretch[] = [];
  points.forEach((point, index) => {
    if (point.rates) return;
    const before = points[index - 1];
    const to = Date.parse((points[index + 1] ?? point).at);
    const open = before && !before.rates ? found.at(-1) : undefined;
    if (open) open.to = to;
    else found.push({ from: Date.parse((before ?? point).at), to });
  });
  return found;
}
