import { expect, test } from "vitest";
import { addEdit, applyEdits, differences, type Edit, editsBetween, listOf, SECTION, valueAt } from "./edits";

const typed = (path: string[], text: string): Edit => ({ path, text, value: text || undefined });
const entry = {
  layer: "service",
  addedInALaterVersion: { kept: true },
  calls: { "db.internal": { retries: 0 }, stock: { retries: 2, operations: { reserve: { retries: 1 } } } },
};

test("an edit leaves the rest of the entry as it was read", () => {
  expect(applyEdits(entry, [typed(["calls", "stock", "retries"], "1")])).toEqual({
    ...entry,
    calls: { ...entry.calls, stock: { ...entry.calls.stock, retries: "1" } },
  });
  expect(entry.calls.stock.retries).toBe(2);
});

test("edits laid over someone else's save keep that save's other changes", () => {
  const theirs = { calls: { stock: { mode: "observe", operations: { list: { retries: 0 } } } } };
  const mine = [
    typed(["calls", "stock", "retries"], "1"),
    { path: ["calls", "stock", "operations", "list"], text: "", value: SECTION },
  ];
  expect(applyEdits(theirs, mine)).toEqual({ calls: { stock: { ...theirs.calls.stock, retries: "1" } } });
});

test("clearing a field of a route that is gone does not bring the route back", () => {
  expect(applyEdits({}, [typed(["calls", "stock", "retries"], "")])).toEqual({});
});

test("typing the stored value back leaves nothing to save", () => {
  const path = ["calls", "db.internal", "retries"];
  const changed = addEdit(entry, [], typed(path, "1"));
  expect(changed).toHaveLength(1);
  expect(addEdit(entry, changed, typed(path, "0"))).toEqual([]);
});

test("an operation that is removed and added again starts empty", () => {
  const path = ["calls", "stock", "operations", "reserve"];
  const edits = addEdit(entry, addEdit(entry, [], typed(path, "")), { path, text: "", value: SECTION });
  expect(valueAt(applyEdits(entry, edits), path)).toEqual({});
});

test.each(["__proto__", "constructor"])("%s is a name like any other", (name) => {
  expect(valueAt(entry, ["calls", name])).toBeUndefined();
  expect(JSON.stringify(applyEdits({}, [typed(["calls", name, "retries"], "1")]))).toBe(
    `{"calls":{"${name}":{"retries":"1"}}}`,
  );
});

test("differences name each changed value, and a section added empty", () => {
  expect(differences({ hosts: ["a"], layer: null, calls: { x: { retries: 1 } } }, { calls: { x: {}, y: {} } })).toEqual(
    [
      { path: ["calls", "x", "retries"], before: "1", after: "" },
      { path: ["calls", "y"], before: "", after: "(written)" },
      { path: ["hosts"], before: "a", after: "" },
    ],
  );
});

test("an entry written out whole becomes edits that keep someone else's other changes", () => {
  const written = { hosts: ["a", "b"], calls: { stock: { retries: 1, operations: { list: {} } }, mail: {} } };
  const edits = editsBetween(entry, written);
  expect(applyEdits(entry, edits)).toEqual(written);
  expect(editsBetween(written, structuredClone(written))).toEqual([]);

  const theirs = applyEdits(entry, [typed(["calls", "stock", "mode"], "observe")]);
  expect(valueAt(applyEdits(theirs, edits), ["calls", "stock"])).toEqual({ ...written.calls.stock, mode: "observe" });
});

test("a blank list inherits, and none is the empty list", () => {
  expect([" , ", "None", "503, timeout,"].map(listOf)).toEqual([undefined, [], ["503", "timeout"]]);
});
