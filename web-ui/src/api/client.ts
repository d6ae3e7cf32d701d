import { MutationCache, QueryClient } from "@tanstack/react-query";
import createFetchClient from "openapi-fetch";
import createQueryClient from "openapi-react-query";
import { Refused } from "./problem";
import type { paths } from "./schema";

/** How often a view asks again, in milliseconds. Live is the default. */
export const REFRESH = { chart: 1000, live: 2000, settings: 5000 };

/** A server that hangs must show as stale, like one that is down. */
const TIMEOUT_MILLIS = 10_000;
const PATIENT_MILLIS = 120_000;

const within = (millis: number) => (request: Request) =>
  fetch(request, { signal: AbortSignal.any([request.signal, AbortSignal.timeout(millis)]) });

/** Rejects with {@link Refused} for any status but success. */
export const http = createFetchClient<paths>({
  // The server takes a cookie for a change only with this header, which another site cannot send.
  headers: { "X-Requested-With": "reprise-web-ui" },
  fetch: within(TIMEOUT_MILLIS),
});

http.use({
  async onResponse({ response }) {
    if (response.ok) return;
    throw response.headers.get("Content-Type")?.includes("problem+json")
      ? new Refused(await response.json())
      : new Error(`HTTP ${response.status}`);
  },
});

export const api = createQueryClient(http);

export const queries: QueryClient = new QueryClient({
  defaultOptions: {
    // "Always", since the server may be on this machine while the browser is offline.
    queries: { refetchInterval: REFRESH.live, retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
  // Any change can show anywhere: a pause alters policies in force, a layer alters caps.
  mutationCache: new MutationCache({ onSuccess: () => queries.invalidateQueries() }),
});

/** Options for a request that may rightly take long, such as one that waits for a receiver or carries a large file. */
export const PATIENT = { fetch: within(PATIENT_MILLIS) };

/** The address of an operation that the browser opens by itself. */
export function addressOf(path: keyof paths, query: Record<string, string>): string {
  return `${path}?${new URLSearchParams(query)}`;
}
