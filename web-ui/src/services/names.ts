import { keepPreviousData } from "@tanstack/react-query";
import { api } from "../api/client";
import { useSettled } from "../ui/useSettled";

/** The few services and routes that best match what is being typed. `settled` says that they are for all of it. */
export function useNames(typed: string, limit = 10) {
  const search = useSettled(typed);
  const query = api.useQuery(
    "get",
    "/api/v1/names",
    { params: { query: { search, limit } } },
    { refetchInterval: false, placeholderData: keepPreviousData },
  );
  return {
    services: query.data?.services ?? [],
    routes: query.data?.routes ?? [],
    error: query.error,
    settled: search === typed && !query.isPlaceholderData && !query.isPending,
  };
}
