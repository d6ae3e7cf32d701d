/** A stretch of time, in epoch milliseconds. */
export type Stretch = { from: number; to: number };

const day = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });
const minute = new Intl.DateTimeFormat(undefined, { timeStyle: "short", hourCycle: "h23" });
const second = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });

const showsSeconds = (axisMillis: number) => axisMillis < 170_000;

/** About how many labels fit across a phone. */
export const tickCount = (axisMillis: number) => (showsSeconds(axisMillis) ? 3 : 4);

/** As short as the axis allows. Midnight is given as its date. */
export function tickLabel(tick: Date, axisMillis: number): string {
  if (showsSeconds(axisMillis)) return second.format(tick);
  return (tick.getHours() + tick.getMinutes() === 0 ? day : minute).format(tick);
}

/** Joins those that overlap, oldest first. */
export function merged(stretches: Stretch[]): Stretch[] {
  const joined: Stretch[] = [];
  for (const { from, to } of stretches.toSorted((a, b) => a.from - b.from)) {
    const open = joined.at(-1);
    if (open && from <= open.to) open.to = Math.max(open.to, to);
    else joined.push({ from, to });
  }
  return joined;
}

/** Lets the latest of some moments stand for those within `room` before it, whose labels would collide with its own. */
export function clustered<T extends { at: number }>(moments: T[], room: number): { last: T; others: number }[] {
  const clusters: { last: T; others: number }[] = [];
  for (const each of moments.toSorted((a, b) => b.at - a.at)) {
    const near = clusters.at(-1);
    if (near && near.last.at - each.at < room) near.others++;
    else clusters.push({ last: each, others: 0 });
  }
  return clusters.reverse();
}
