import type { UseQueryResult } from "@tanstack/react-query";
import { CloudOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { messageOf } from "../api/problem";
import { Button } from "./Button";
import { moment } from "./format";
import { Notice } from "./Notice";

type Props<T> = { query: UseQueryResult<T, unknown>; children: (data: T) => ReactNode };

/** Gives a view its loading, error and stale states. */
export function Loaded<T>({ query, children }: Props<T>) {
  // A query with no data forgets its error each time it tries again, which would make the message flicker.
  const [lastError, setLastError] = useState(query.error);
  if (query.error && query.error !== lastError) setLastError(query.error);

  if (query.data !== undefined) {
    return (
      <>
        {query.isError && (
          <p className="stale">
            <CloudOff aria-hidden /> Out of date: this is from {moment(query.dataUpdatedAt)}. {messageOf(query.error)}
          </p>
        )}
        {children(query.data)}
      </>
    );
  }
  if (query.errorUpdateCount > 0) {
    return (
      <Notice tone="bad" action={<Button onClick={() => query.refetch()}>Try again</Button>}>
        {messageOf(lastError)}
      </Notice>
    );
  }
  return <Loading />;
}

export function Loading() {
  return <div className="loading" role="progressbar" aria-label="Loading" />;
}
