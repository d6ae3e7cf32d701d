import { expect, test, vi } from "vitest";
import { covers } from "./silences";

vi.mock("../api/client", () => ({ http: { use() {} } }));

const SPIKE = { rule: "retry-spike", caller: "orders", target: "orders-db" };

test("every matcher that is given must match, in full or up to a star", () => {
  expect(covers({}, SPIKE)).toBe(true);
  expect(covers({ rule: "retry-*", target: "orders-db" }, SPIKE)).toBe(true);
  expect(covers({ target: "orders" }, SPIKE)).toBe(false);
  expect(covers({ rule: "failure-rate", target: "orders*" }, SPIKE)).toBe(false);
});

test("a silent service is matched on either side, and the brake by no caller", () => {
  expect(covers({ target: "orders" }, { rule: "service-silent", caller: "orders" })).toBe(true);
  expect(covers({ caller: "orders" }, { rule: "brake-on", target: "orders" })).toBe(false);
});
