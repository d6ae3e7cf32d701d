import { expect, test } from "vitest";
import { around, faultOf, queryOf } from "./period";

const NOW = Date.parse("2027-03-10T12:00:00Z");

test.each([
  [{ last: "soon" }, /not a length/],
  [{ last: "31d" }, /not a length/],
  [{ last: "0s" }, /not a length/],
  [{ from: "5" }, /not a time/],
  [{ from: "2027-03-10T11:00:00Z", to: "noon" }, /“noon” is not a time/],
  [{ to: "2027-03-10T11:00:00Z" }, /no start/],
  [{ from: "2027-03-10T11:00:00Z", to: "2027-03-10T10:00:00Z" }, /before it ends/],
  [{ from: "2027-03-11T00:00:00Z" }, /in the past/],
  [{ from: "2027-01-01T00:00:00Z" }, /at most 30 days/],
])("%o is explained", (address, fault) => {
  expect(faultOf(address, NOW)).toMatch(fault);
});

test.each([{}, { last: "30d" }, { last: "90s" }, { from: "2027-03-10T11:55:00Z" }])("%o is a period", (address) => {
  expect(faultOf(address, NOW)).toBeUndefined();
});

test("the chart of an open alert follows the present, and that of an old one has room for hourly points", () => {
  expect(around({ startedAt: "2027-03-10T11:59:00.250Z" }, NOW)).toEqual({ from: "2027-03-10T11:57:00Z" });
  expect(around({ startedAt: "2027-03-01T12:00:00Z", endedAt: "2027-03-01T12:01:00Z" }, NOW)).toEqual({
    from: "2027-03-01T00:00:00Z",
    to: "2027-03-02T00:01:00Z",
  });
});

test("an alert that has been open for months still has a chart", () => {
  expect(faultOf(around({ startedAt: "2026-12-01T00:00:00Z" }, NOW), NOW)).toBeUndefined();
});

test("seconds are asked for only while they are kept", () => {
  expect(queryOf({ length: 900_000 }, NOW)).toEqual({ seconds: 900, step: 5 });
  expect(queryOf({ from: NOW - 3_600_000, to: NOW - 3_540_000 }, NOW).step).toBeUndefined();
});
