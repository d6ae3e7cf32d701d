import { expect, test } from "vitest";
import type { Plan, PolicyDiff } from "../api/schema";
import { effectOn } from "./changes";

const ROUTE = { caller: "orders", target: "stock" };
const RETRIES = { field: "retries", before: "2", after: "1" };
const diff = (policies: PolicyDiff[], total = policies.length) => ({ policies, totals: { policies: total } }) as Plan;

test("a change to another route is none, unless the diff is too long to tell", () => {
  const other = [{ caller: "orders", target: "payments", fields: [RETRIES] }];
  expect(effectOn(ROUTE, diff(other))).toEqual([]);
  expect(effectOn(ROUTE, diff(other, 900))).toBeUndefined();
});

test("an operation adds only what it does not inherit", () => {
  const mode = { field: "mode", before: "enforce", after: "observe" };
  const rows = [
    { ...ROUTE, fields: [RETRIES] },
    { ...ROUTE, operation: "list", fields: [RETRIES, mode] },
  ];
  expect(effectOn(ROUTE, diff(rows))).toEqual([RETRIES, { ...mode, field: "list: mode" }]);
});
