/** The notes of an import or an export. */
export function Remarks({ notes }: { notes: string[] }) {
  return (
    notes.length > 0 && (
      <ul className="remarks">
        {[...new Set(notes)].map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    )
  );
}
