import { fieldErrorsOf, messageOf } from "../api/problem";
import { Causes } from "../plan/Causes";
import { Notice } from "../ui/Notice";

/** Why a file was refused. Unlike a form's, its errors are found by their lines. */
export function Unreadable({ error, title }: { error: unknown; title: string }) {
  const errors = fieldErrorsOf(error);
  return (
    <Notice tone="bad">
      <strong>{title}</strong> {errors.length === 0 && messageOf(error)}
      <Causes errors={errors} />
    </Notice>
  );
}
