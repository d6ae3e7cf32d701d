import { Field, type FieldProps } from "../ui/Field";
import { useNames } from "./names";

/** Takes any name, and suggests the services that match it. */
export function ServiceField(field: FieldProps) {
  return <Field suggestions={useNames(field.value).services} {...field} />;
}
