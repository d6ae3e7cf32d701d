import { type ReactNode, useId } from "react";

type Props = {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
  hint?: ReactNode;
  required?: boolean;
};

export function Check({ label, checked, onChange, hint, required }: Props) {
  const id = useId();
  return (
    <div className="check">
      <input
        id={id}
        type="checkbox"
        required={required}
        checked={checked}
        aria-describedby={`${id}-notes`}
        onChange={(event) => onChange(event.target.checked)}
      />
      <label htmlFor={id}>{label}</label>
      <div id={`${id}-notes`} className="field-notes">
        {hint}
      </div>
    </div>
  );
}
