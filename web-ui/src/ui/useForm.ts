import { useState } from "react";
import { causeOf, fieldErrorsOf } from "../api/problem";

/** The text of a small form whose fields are named as in the request, so that the server's errors find them. */
export function useForm<T extends Record<string, string>>(initial: T, error: unknown) {
  const [values, setValues] = useState(initial);
  const field = (name: keyof T & string) => ({
    value: values[name] as string,
    onChange: (value: string) => setValues((before) => ({ ...before, [name]: value })),
    error: causeOf(fieldErrorsOf(error), name),
  });
  const shownInline = Object.keys(initial).some((name) => field(name).error);
  return { values, field, otherError: shownInline ? null : error };
}
