import { Choices } from "./Choices";
import { Field, type FieldProps } from "./Field";

type Props = FieldProps & { usual: string[]; longest: string };

/** A length of time, with the usual ones a tap away. */
export function DurationField({ usual, longest, ...field }: Props) {
  const options = usual.map((each): [string, string] => [each, each]);
  return (
    <Field
      {...field}
      required
      hint={`Such as 90s, 45m or 2d; at most ${longest}.`}
      aside={<Choices label="Usual lengths" value={field.value} options={options} onChange={field.onChange} />}
    />
  );
}
