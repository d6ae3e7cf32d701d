import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Loaded } from "./Loaded";
import { Pager, shownOf } from "./Pager";
import { type Column, Table } from "./Table";

type Props<T> = {
  label: string;
  query: UseQueryResult<T[], unknown>;
  columns: Column<T>[];
  empty: ReactNode;
  /** Leaves out rows that the page shows elsewhere. */
  only?(row: T): boolean;
};

/** A newest-first record, whose query asks for `usePage()`. */
export function PagedTable<T extends { id: number }>({ label, query, columns, empty, only = () => true }: Props<T>) {
  return (
    <Loaded query={query}>
      {(page) => {
        const rows = shownOf(page).filter(only);
        return (
          <>
            {rows.length === 0 ? empty : <Table label={label} columns={columns} rows={rows} keyOf={({ id }) => id} />}
            <Pager page={page} />
          </>
        );
      }}
    </Loaded>
  );
}
