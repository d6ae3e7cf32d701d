const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const small = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });
const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short", hourCycle: "h23" });

/** Never rounds a trickle down to 0. */
export function number(value: number): string {
  return (value < 10 ? small : whole).format(value);
}

/** Keeps 0% for none and 100% for all. */
export function percent(share: number): string {
  if (share > 0 && share < 0.01) return "<1%";
  if (share > 0.99 && share < 1) return ">99%";
  return `${Math.round(share * 100)}%`;
}

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${whole.format(amount)} ${amount === 1 ? one : many}`;
}

/** The two are easily confused, so one is never shown without the other. */
export function retriesAndAttempts(retries: number): string {
  return `${count(retries, "retry", "retries")} · ${count(retries + 1, "attempt")}`;
}

export function span(seconds: number): string {
  const total = Math.max(0, Math.round(seconds));
  if (total < 120) return `${total} s`;
  if (total < 7200) return `${Math.round(total / 60)} min`;
  if (total < 172_800) return `${Math.round(total / 3600)} h`;
  return `${Math.round(total / 86_400)} days`;
}

export function timeOfDay(at: number): string {
  return clock.format(at);
}

/** In the reader's zone, with the date unless it is today. */
export function moment(at: string | number): string {
  const date = new Date(at);
  return (date.toDateString() === new Date().toDateString() ? clock : calendar).format(date);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export const DAY_MILLIS = 86_400_000;

/** As the API writes a time, to the minute; undefined unless `days` is above 0 and within a century. */
export function daysFromNow(days: number): string | undefined {
  return days > 0 && days < 36_500
    ? new Date(new Date().setSeconds(0, 0) + days * DAY_MILLIS).toISOString()
    : undefined;
}
