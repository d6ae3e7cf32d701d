import type { FieldError } from "../api/schema";

/** Why a text is refused, each cause with its line and field. */
export function Causes({ errors }: { errors: FieldError[] }) {
  return errors.map(({ line, field, cause }) => (
    <p key={`${line} ${field} ${cause}`}>
      {line != null && `Line ${line}: `}
      {field && <code>{field}: </code>}
      {cause}
    </p>
  ));
}
