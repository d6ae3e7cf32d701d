import type { Key, ReactNode } from "react";

export type Column<T> = { name: string; cell: (row: T) => ReactNode; kind?: "number" | "action" };

type Props<T> = { label: string; columns: Column<T>[]; rows: T[]; keyOf: (row: T) => Key; layout?: string };

/** The first column names the row. On a phone each row becomes a block of labelled values. */
export function Table<T>({ label, columns, rows, keyOf, layout = "" }: Props<T>) {
  return (
    <table className={`table ${layout}`} aria-label={label}>
      <thead>
        <tr>
          {columns.map(({ name, kind }) => (
            <th key={name} scope="col" className={kind}>
              <span className={kind === "action" ? "unseen" : undefined}>{name}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            {columns.map(({ name, kind, cell }) => (
              <td key={name} className={kind} data-label={name}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
