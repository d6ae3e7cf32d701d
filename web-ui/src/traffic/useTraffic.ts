import { keepPreviousData } from "@tanstack/react-query";
import { api, REFRESH } from "../api/client";
import type { Route } from "../shell/links";
import { type Period, queryOf } from "./period";

/** A chart of minutes or hours changes slowly, and costs the server more. */
export const SLOW_REFRESH_MILLIS = 15_000;

/** With no `operation`, all together; the empty one is the calls that name none. */
export function useTraffic(route: Route, period: Period, operation?: string) {
  const query = { ...route, ...queryOf(period), operation };
  return api.useQuery(
    "get",
    "/api/v1/traffic",
    { params: { query } },
    {
      refetchInterval: query.step && !query.to ? REFRESH.chart : SLOW_REFRESH_MILLIS,
      placeholderData: keepPreviousData,
    },
  );
}
