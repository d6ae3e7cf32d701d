/**
 * A draft is a list of edits, never a copy of the entry. Whatever no edit names is saved as it was read, and the same
 * edits can be laid over a newer version that someone else saved.
 */

/** Keys from the top of an entry. Not a dotted string, since names may contain dots. */
export type Path = readonly string[];

export type Edit = {
  path: Path;
  /** As typed. */
  text: string;
  /** Undefined removes the key. */
  value: unknown;
};

export type Difference = { path: Path; before: string; after: string };

/** As a value: adds a section, such as an operation, unless it is there already. */
export const SECTION = Object.freeze({});

type Tree = Record<string, unknown>;

function isTree(value: unknown): value is Tree {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((key, index) => path[index] === key);
}

export function valueAt(tree: unknown, path: Path): unknown {
  // Own keys only: "constructor" is a valid name for a service.
  return (
    path.reduce((node, key) => (isTree(node) && Object.hasOwn(node, key) ? node[key] : undefined), tree) ?? undefined
  );
}

export function keysAt(tree: unknown, path: Path): string[] {
  const node = valueAt(tree, path);
  return isTree(node) ? Object.keys(node) : [];
}

export function textOf(value: unknown): string {
  if (value === undefined) return "";
  if (Array.isArray(value)) return value.length === 0 ? "none" : value.join(", ");
  return isTree(value) ? "(written)" : String(value);
}

/** Items are separated by commas. `none` is the empty list, which differs from inheriting one. */
export function listOf(text: string): string[] | undefined {
  if (text.trim().toLowerCase() === "none") return [];
  const items = text.split(",").flatMap((item) => item.trim() || []);
  return items.length > 0 ? items : undefined;
}

function withValue(node: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value === SECTION ? (node ?? {}) : value;
  const child = valueAt(node, [key]);
  if (child === undefined && value === undefined) return node;
  const { [key]: _, ...others } = isTree(node) ? node : {};
  const next = withValue(child, rest, value);
  return next === undefined ? others : { ...others, [key]: next };
}

/** The result holds text where the type has numbers and booleans. The server reads both, and judges what was typed. */
export function applyEdits<E>(entry: E, edits: readonly Edit[]): E {
  return edits.reduce((tree: unknown, { path, value }) => withValue(tree, path, value), entry) as E;
}

/** An edit replaces earlier ones at or below its path, and is no edit if it only restores what was there. */
export function addEdit(entry: unknown, edits: readonly Edit[], edit: Edit): Edit[] {
  // Earlier edits stay, so that a section that was removed and is added again starts empty.
  if (edit.value === SECTION) return [...edits, edit];
  const others = edits.filter(({ path }) => !startsWith(path, edit.path));
  return edit.text === textOf(valueAt(applyEdits(entry, others), edit.path)) ? others : [...others, edit];
}

/** The edits that turn one entry into another, each as deep as it can be, so that they too can be laid over a newer one. */
export function editsBetween(before: unknown, after: unknown, path: Path = []): Edit[] {
  if (!isTree(after)) {
    return JSON.stringify(before) === JSON.stringify(after) ? [] : [{ path, text: textOf(after), value: after }];
  }
  const inside = keysOf(before, after).flatMap((key) =>
    editsBetween(valueAt(before, [key]), valueAt(after, [key]), [...path, key]),
  );
  return isTree(before) || inside.length > 0 ? inside : [{ path, text: "", value: SECTION }];
}

function keysOf(one: unknown, other: unknown): string[] {
  return [...new Set([...keysAt(one, []), ...keysAt(other, [])])].sort();
}

export function differences(before: unknown, after: unknown, path: Path = []): Difference[] {
  const inside = keysOf(before, after).flatMap((key) =>
    differences(valueAt(before, [key]), valueAt(after, [key]), [...path, key]),
  );
  return inside.length > 0 || textOf(before) === textOf(after)
    ? inside
    : [{ path, before: textOf(before), after: textOf(after) }];
}
