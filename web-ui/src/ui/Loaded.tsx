import type { UseQueryResult } from "@tanstack/react-query";
import { CloudOff } from "lucide-react";
import type { ReactNode } from "react";
import { messageOf } from "../api/problem";
import { Button } from "./Button";
import { moment } from "./format";
import { Notice } from "./Notice";

type Props<T> = { query: UseQueryResult<T, unknown>; children: (data: T) => ReactNode };

/** Gives a view its loading, error and stale states. */
export function Loaded<T>({ query, children }: Props<T>) {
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
  if (query.isError) {
    return (
      <Notice tone="bad" action={<Button onClick={() => query.refetch()}>Try again</Button>}>
        {messageOf(query.error)}
      </Notice>
    );
  }
  return <Loading />;
}

export function Loading() {
  return <div className="loading" role="progressbar" aria-label="Loading" />;
}
