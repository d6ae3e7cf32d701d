import type { EntryChange, Explanation, FieldChange, Plan } from "../api/schema";
import { type Route, sameRoute } from "../shell/links";

/** Whether a route's policy is resolved from an entry. A waiver's name does not tell, so any may be its own. */
export function mayBearOn({ caller, target, layer, values }: Explanation, { kind, name }: EntryChange): boolean {
  if (kind === "service") return name === caller || name === target;
  if (kind === "layer") return name === layer;
  return kind === "waiver" || (kind === "template" && values.some(({ template }) => template === name));
}

/** What a revision changed for a route, given its diff; undefined if the diff is cut too short to tell. */
export function effectOn(route: Route, { policies, totals }: Plan): FieldChange[] | undefined {
  const rows = policies.filter((row) => sameRoute(row, route));
  if (rows.length === 0) return totals.policies > policies.length ? undefined : [];
  const whole = rows.find(({ operation }) => !operation)?.fields ?? [];
  const inherited = ({ field, after }: FieldChange) =>
    whole.some((each) => each.field === field && each.after === after);
  const ofOperations = rows.flatMap(({ operation, fields }) =>
    fields
      .filter((change) => !inherited(change))
      .map((change) => ({ ...change, field: `${operation}: ${change.field}` })),
  );
  return [...whole, ...ofOperations];
}
