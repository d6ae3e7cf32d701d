import type { ComponentType } from "react";
import { Field, type FieldProps } from "./Field";
import { useParameter, useSetParameters } from "./useParameter";
import { useTyped } from "./useTyped";

type Props = Omit<FieldProps, "value" | "onChange"> & { name: string; as?: ComponentType<FieldProps> };

/** A field whose value is kept in the URL, under its `name`. A change takes a paged list back to its start. */
export function ParameterField({ name, as: Control = Field, ...field }: Props) {
  const [value] = useParameter(name);
  const set = useSetParameters();
  const change = (next: string) => set({ [name]: next, offset: "", before: "" });
  const [typed, setTyped] = useTyped(value, change);
  return (
    <Control {...field} {...(field.options ? { value, onChange: change } : { value: typed, onChange: setTyped })} />
  );
}
