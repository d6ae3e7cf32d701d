import { expect, test } from "vitest";
import type { TrafficPoint } from "../api/schema";
import { gaps, latest } from "./rates";

function points(...calls: (number | null)[]): TrafficPoint[] {
  return calls.map((each, second) => ({
    at: new Date(second * 1000).toISOString(),
    endings: [],
    rates: each === null ? null : { calls: each, attempts: each, retries: 0, retriesWanted: 0, rescued: 0, failed: 0 },
  }));
}

test("seconds with no data do not pull the mean towards zero", () => {
  expect(latest({ stepSeconds: 1, points: points(99, 10, null, 20) }, 3)?.calls).toBe(15);
});

test("old data does not stand in for missing recent data", () => {
  expect(latest({ stepSeconds: 1, points: points(10, null, null) }, 2)).toBeUndefined();
});

test("missing data is a gap, and no calls is not", () => {
  expect(gaps(points(null, null, 5, 0, 5, null, 5, null))).toEqual([
    { from: 0, to: 2000 },
    { from: 4000, to: 6000 },
    { from: 6000, to: 7000 },
  ]);
});
