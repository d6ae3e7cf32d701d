import type { EntryChange, Explanation, FieldChange, Plan } from "../api/schema";
import type { Route } from "../shell/links";

/** Whether a route's policy is resolved from an entry. A waiver's name does not tell, so any may be its own. */
export function mayBearOn({ caller, target, layer, values }: Explanation, { kind, name }: EntryChange): boolean {
  if (kind === "service") return name === caller || name === target;
  if (kind === "layer") return name === layer;
  return kind === "waiver" || (kind === "template" && values.some(({ template }) => template === name));
}

/** What a revision changed for a route, given its diff; undefined if the diff is cut too short to tell. */
export function effectOn(route: Route, { policies, entries, totals }: Plan): FieldChange[] | undefined {
  const own = policies.filter(({ caller, target }) => caller === route.caller && target === route.target);
  const fields = own.flatMap(({ operation, fields }) =>
    fields.map((change) => (operation ? { ...change, field: `${operation}: ${change.field}` } : change)),
  );
  const brake = entries
    .filter(({ kind, name }) => kind === "service" && name === route.target)
    .flatMap((entry) => entry.fields.filter(({ field }) => field === "asTarget.brake"));
  const all = [...fields, ...brake];
  return all.length === 0 && totals.policies > policies.length ? undefined : all;
}
