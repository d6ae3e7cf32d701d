import "./plan.css";
import { Fragment, type ReactNode } from "react";
import type { FieldChange } from "../api/schema";
import { count } from "../ui/format";

/** A long path wraps after a dot, not in the middle of a word. */
function breakable(path: string) {
  return [...path.matchAll(/[^.]*\.?/g)].map((step) => (
    <Fragment key={step.index}>
      {step[0]}
      <wbr />
    </Fragment>
  ));
}

/** Values before and after. `total` is how many there are, if the list is cut short. */
export function FieldChanges({
  fields,
  total = fields.length,
}: {
  fields: (FieldChange & { remark?: ReactNode })[];
  total?: number;
}) {
  return (
    <ul className="field-changes">
      {fields.map(({ field, before, after, remark }) => (
        <li key={field}>
          <code>{breakable(field)}</code>{" "}
          <span>
            {before ? <del>{before}</del> : <span className="muted">not set</span>} →{" "}
            {after ? <ins>{after}</ins> : <span className="muted">not set</span>} {remark}
          </span>
        </li>
      ))}
      {total > fields.length && <li className="muted">and {count(total - fields.length, "more field")}</li>}
    </ul>
  );
}
