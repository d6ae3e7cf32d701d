import { ArrowDown } from "lucide-react";
import type { Key, ReactNode } from "react";

export type Column<T> = { name: string; cell: (row: T) => ReactNode; kind?: "number" | "action" };

/** The names of the columns that can order the rows, and of the one that does. The caller sorts them. */
export type Sorting = { among: string[]; by: string; onChange(by: string): void };

type Props<T> = {
  label: string;
  columns: Column<T>[];
  rows: T[];
  keyOf: (row: T) => Key;
  layout?: string;
  sorting?: Sorting;
};

/** The first column names the row. On a phone each row becomes a block of labelled values. */
export function Table<T>({ label, columns, rows, keyOf, layout = "", sorting }: Props<T>) {
  return (
    <table className={`table ${layout}`} aria-label={label}>
      <thead>
        <tr>
          {columns.map(({ name, kind }) => (
            <th key={name} scope="col" className={kind} aria-sort={sorting?.by === name ? "other" : undefined}>
              {sorting?.among.includes(name) ? (
                <button type="button" title={`Sort by ${name}`} onClick={() => sorting.onChange(name)}>
                  {name} {sorting.by === name && <ArrowDown aria-hidden />}
                </button>
              ) : (
                <span className={kind === "action" ? "unseen" : undefined}>{name}</span>
              )}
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
