import { CircleAlert } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";
import { capitalised } from "./format";

export type Option = [value: string, label: string];

export type FieldProps = Omit<ComponentProps<"input">, "value" | "onChange" | "children"> & {
  label: string;
  value: string;
  onChange(value: string): void;
  /** Makes it a choice among these. */
  options?: Option[];
  suggestions?: string[];
  hint?: ReactNode;
  error?: string;
  /** Beside the label. */
  aside?: ReactNode;
};

export function Field({ label, value, onChange, options, suggestions, hint, error, aside, ...rest }: FieldProps) {
  const id = useId();
  const control = {
    id,
    value,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
    "aria-describedby": `${id}-notes`,
    "aria-invalid": error ? true : undefined,
  };
  return (
    <div className="field">
      <div className="field-head">
        <label htmlFor={id}>{label}</label>
        {aside}
      </div>
      {options ? (
        <select {...control} disabled={rest.readOnly} className={value ? undefined : "unset"}>
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      ) : (
        <input
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          list={suggestions && `${id}-list`}
          {...control}
          {...rest}
        />
      )}
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
      <div id={`${id}-notes`} className="field-notes">
        {error && (
          <p className="field-error" role="alert">
            <CircleAlert aria-hidden />
            {capitalised(error)}
          </p>
        )}
        {hint}
      </div>
    </div>
  );
}
