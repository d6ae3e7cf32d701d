import type { Stretch } from "../chart/time";

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
export const LONGEST_MILLIS = 30 * DAY;
/** How far back the server has every second. */
const SECONDS_KEPT_MILLIS = 15 * MINUTE;
const UNITS = { s: 1000, m: MINUTE, h: 60 * MINUTE, d: DAY };

export const USUAL_LAST = "5m";

/** A period as the address gives it: `last`, such as `6h`, or `from` with or without `to`. */
export type Address = { last?: string; from?: string; to?: string };

/** Either a length that ends now, or a start with an end that is now unless given. In milliseconds. */
export type Period = { length: number; from?: undefined; to?: undefined } | { from: number; to?: number };

export function millisOf(duration: string): number {
  const [, amount, unit] = /^(\d{1,7})([smhd])$/.exec(duration) ?? [];
  return Number(amount) * UNITS[unit as keyof typeof UNITS];
}

/** What is wrong with an address, if anything. */
export function faultOf({ last, from, to }: Address, now = Date.now()): string | undefined {
  if (!from) {
    if (to) return "The period has an end but no start.";
    const length = millisOf(last || USUAL_LAST);
    return length > 0 && length <= LONGEST_MILLIS ? undefined : `“${last}” is not a length from 1s to 30d, such as 6h.`;
  }
  const unread = [from, to].find((time) => time && !(/^\d{4}-/.test(time) && Date.parse(time) > 0));
  if (unread) return `“${unread}” is not a time, such as 2027-01-31T09:30:00Z.`;
  const [start, end] = [Date.parse(from), to ? Date.parse(to) : now];
  if (start >= Math.min(end, now)) return "The period must start in the past, and before it ends.";
  if (Math.min(end, now) - start > LONGEST_MILLIS)
    return "A period is at most 30 days, which is as long as traffic is kept.";
}

/** An address with a fault gives the usual period. */
export function periodOf(address: Address): Period {
  const { last, from, to } = faultOf(address) ? ({} as Address) : address;
  if (!from) return { length: millisOf(last || USUAL_LAST) };
  return { from: Date.parse(from), to: to ? Date.parse(to) : undefined };
}

export function stretchOf(period: Period, now = Date.now()): Stretch {
  if (period.from === undefined) return { from: now - period.length, to: now };
  return { from: period.from, to: Math.min(now, period.to ?? now) };
}

const written = (time: number) => new Date(time).toISOString().replace(/\.\d+/, "");

/** A stretch that reaches the present goes on following it. */
export function addressOf({ from, to }: Stretch, now = Date.now()): Address {
  return to < now
    ? { from: written(from), to: written(to) }
    : { from: written(Math.max(from, now - LONGEST_MILLIS + MINUTE)) };
}

/** An alert or an incident, with some calm on either side to compare it with. */
export function around(
  { startedAt, endedAt }: { startedAt: string; endedAt?: string | null },
  now = Date.now(),
): Address {
  const from = Date.parse(startedAt);
  // Enough to hold several points, at the finest step that is still kept.
  const age = now - from;
  const margin = age < 10 * MINUTE ? 2 * MINUTE : age < 2 * DAY ? 15 * MINUTE : 12 * 60 * MINUTE;
  const to = endedAt ? Date.parse(endedAt) + margin : Infinity;
  return addressOf({ from: Math.max(from - margin, Math.min(to, now) - LONGEST_MILLIS), to }, now);
}

/** The parameters of a request for a period's traffic. */
export function queryOf(period: Period, now = Date.now()) {
  const { from, to } = stretchOf(period, now);
  // Left to itself, a server that started within the period would answer in minutes.
  const recent = now - from <= SECONDS_KEPT_MILLIS;
  const step = recent ? (to - from <= 3 * MINUTE ? 1 : to - from <= 7 * MINUTE ? 2 : 5) : undefined;
  if (period.from === undefined) return { seconds: period.length / 1000, step };
  return { from: written(period.from), to: period.to === undefined ? undefined : written(period.to), step };
}
