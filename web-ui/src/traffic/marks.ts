import { keepPreviousData, useQueries, useQuery } from "@tanstack/react-query";
import { api, http, REFRESH } from "../api/client";
import type { Alert, FieldChange, RouteTraffic } from "../api/schema";
import { links, type Route } from "../shell/links";
import { changesTo, useCanaries } from "./canaries";
import { effectOn, mayBearOn } from "./changes";

/** A revision, or the start of a canary. `fields` is what it changed for the route, where that is known. */
export type Change = {
  name: string;
  /** Its name where there is little room. */
  label: string;
  to: string;
  time: string;
  author: string;
  comment: string;
  fields?: FieldChange[];
};

/** What happened to a route in a period. `incomplete` says why there may be more. */
export type Marks = { alerts: Alert[]; changes: Change[]; loading: boolean; incomplete?: string };

const LIMIT = 200;
/** Looking up what a revision changed takes the server a plan, so only the latest are, and no large one. */
const MOST_LOOKED_UP = 8;
const MOST_ENTRIES = 50;
/** A moving period asks from a round time, so that the question stays the same for a while. */
const ROUND_MILLIS = 600_000;

export function useMarks(route: Route, traffic?: Pick<RouteTraffic, "from" | "to">): Marks {
  const [from, to] = [Date.parse(traffic?.from ?? ""), Date.parse(traffic?.to ?? "")];
  const policy = api.useQuery("get", "/api/v1/explain", { params: { query: route } });
  const alerts = api.useQuery("get", "/api/v1/alerts", { params: { query: { ...route, limit: LIMIT } } });
  const revisions = useRevisions(route, from, to);

  const canaries = useCanaries(route.caller);
  const within = (time: string) => Date.parse(time) >= from && Date.parse(time) <= to;

  const candidates = (revisions.data?.all ?? []).filter(
    ({ revision, changes }) =>
      within(revision.time) && changes.some((each) => policy.data && mayBearOn(policy.data, each)),
  );
  const lookedUp = candidates.filter(({ changes }) => changes.length <= MOST_ENTRIES).slice(0, MOST_LOOKED_UP);
  const diffs = useQueries({
    queries: lookedUp.map(({ revision: { number } }) =>
      api.queryOptions(
        "get",
        "/api/v1/diff",
        { params: { query: { from: number - 1, to: number } } },
        { refetchInterval: false, staleTime: "static" },
      ),
    ),
  });

  const saved = candidates.map((candidate): Change => {
    const { number, time, author, comment } = candidate.revision;
    const diff = diffs[lookedUp.indexOf(candidate)]?.data;
    const fields = diff && effectOn(route, diff);
    return {
      name: `Revision ${number}`,
      label: `Rev ${number}`,
      to: links.revision(number),
      time,
      author,
      comment,
      fields,
    };
  });
  const tried = (canaries.data ?? []).map((canary): Change => {
    const {
      id,
      started: { time, author, reason },
    } = canary;
    const fields = changesTo(route, canary);
    return { name: `Canary ${id}`, label: "Canary", to: links.canary(id), time, author, comment: reason, fields };
  });

  const sources = [alerts, revisions, policy, canaries];
  const oldest = alerts.data?.[LIMIT - 1];
  const cut = revisions.data?.cut || (oldest && Date.parse(oldest.startedAt) > from);
  const failed = sources.some(({ isError }) => isError);
  return {
    alerts: (alerts.data ?? []).filter(
      ({ kind, startedAt, endedAt }) =>
        kind !== "waiver-expiring" && Date.parse(startedAt) <= to && (!endedAt || Date.parse(endedAt) >= from),
    ),
    changes: [...saved, ...tried].filter(({ time, fields }) => within(time) && fields?.length !== 0),
    loading: !failed && sources.some(({ isPending }) => isPending),
    incomplete: failed
      ? "Alerts or policy changes could not be read, so some may be missing."
      : cut
        ? "There are too many alerts or policy changes to mark them all. The oldest are left out."
        : undefined,
  };
}

function useRevisions({ caller, target }: Route, from: number, to: number) {
  const [start, end] = [Math.floor(from / ROUND_MILLIS), Math.ceil(to / ROUND_MILLIS)];
  return useQuery({
    queryKey: ["route revisions", caller, target, start, end],
    enabled: !Number.isNaN(start),
    refetchInterval: REFRESH.settings,
    placeholderData: keepPreviousData,
    queryFn: async ({ signal }) => {
      const [from, to] = [start, end].map((round) => new Date(round * ROUND_MILLIS).toISOString());
      const shared = (["template", "layer", "waiver"] as const).map((kind) => ({ kind }));
      const lists = await Promise.all(
        [{ service: [caller, target] }, ...shared].map(async (filter) => {
          const query = { ...filter, from, to, limit: LIMIT };
          return (await http.GET("/api/v1/revisions", { params: { query }, signal })).data ?? [];
        }),
      );
      const byNumber = new Map(lists.flat().map((each) => [each.revision.number, each]));
      return {
        all: [...byNumber.values()].sort((a, b) => b.revision.number - a.revision.number),
        cut: lists.some((list) => list.length === LIMIT),
      };
    },
  });
}
