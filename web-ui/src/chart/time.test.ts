import { expect, test } from "vitest";
import { clustered, merged } from "./time";

test("alerts that overlap make one band, which is open if any is", () => {
  const stretches = [
    { from: 20, to: Infinity },
    { from: 0, to: 10 },
    { from: 2, to: 5 },
    { from: 25, to: 30 },
  ];
  expect(merged(stretches)).toEqual([
    { from: 0, to: 10 },
    { from: 20, to: Infinity },
  ]);
});

test("close changes share the label of the latest", () => {
  expect(clustered([{ at: 1 }, { at: 50 }, { at: 58 }, { at: 55 }], 10)).toEqual([
    { last: { at: 1 }, others: 0 },
    { last: { at: 58 }, others: 2 },
  ]);
});
