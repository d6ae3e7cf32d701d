type Props = { label: string; value: string; options: [value: string, label: string][]; onChange(value: string): void };

/** One of a few views, all on show. */
export function Choices({ label, value, options, onChange }: Props) {
  return (
    <fieldset className="choices" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}
