import "./traffic.css";
import { keepPreviousData } from "@tanstack/react-query";
import { Activity } from "lucide-react";
import { lazy, Suspense } from "react";
import { useOutletContext } from "react-router";
import { api, REFRESH } from "../api/client";
import type { RouteTraffic } from "../api/schema";
import { BrakeCard } from "../brake/BrakeCard";
import { type Route, sameRoute } from "../shell/links";
import { Card } from "../ui/Card";
import { Choices } from "../ui/Choices";
import { Empty } from "../ui/Empty";
import { number, percent } from "../ui/format";
import { Loaded, Loading } from "../ui/Loaded";
import { useParameter } from "../ui/useParameter";
import { Breakdowns } from "./Breakdowns";
import { latest } from "./rates";
import { SERIES } from "./series";

// The chart library is as large as all the rest.
const TrafficChart = lazy(() => import("./TrafficChart"));

const DEFAULT_PERIOD = { key: "5m", label: "5 min", seconds: 300, step: 2 };
const PERIODS = [
  { key: "1m", label: "1 min", seconds: 60, step: 1 },
  DEFAULT_PERIOD,
  { key: "15m", label: "15 min", seconds: 900, step: 5 },
];
const NOW_SECONDS = 5;

export function RouteTrafficTab() {
  const route = useOutletContext<Route>();
  const [last, setLast] = useParameter("last");
  const [operation, setOperation] = useParameter("operation");
  const { key, label, seconds, step } = PERIODS.find((period) => period.key === last) ?? DEFAULT_PERIOD;
  const query = api.useQuery(
    "get",
    "/api/v1/traffic",
    { params: { query: { ...route, operation: operation || undefined, seconds, step } } },
    { refetchInterval: REFRESH.chart, placeholderData: keepPreviousData },
  );
  const operations = [...new Set([...(query.data?.operations ?? []), operation])].filter(Boolean);
  const controls = (
    <>
      {operations.length > 0 && (
        <select
          className="filter"
          aria-label="Operation"
          value={operation}
          onChange={(event) => setOperation(event.target.value)}
        >
          <option value="">All operations</option>
          {operations.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      )}
      <Choices label="Period" value={key} options={PERIODS.map((each) => [each.key, each.label])} onChange={setLast} />
    </>
  );
  return (
    <Loaded query={query}>
      {(traffic) => (
        <>
          <Figures traffic={traffic} />
          <div className="with-aside">
            <Card title="Calls and retries per second" actions={controls}>
              <Chart route={route} traffic={traffic} />
            </Card>
            <BrakeCard target={route.target} />
          </div>
          <Breakdowns traffic={traffic} period={label} />
        </>
      )}
    </Loaded>
  );
}

function Figures({ traffic }: { traffic: RouteTraffic }) {
  const now = latest(traffic, NOW_SECONDS);
  const busy = now && now.calls > 0 ? now : undefined;
  const figures = [
    { name: "Calls", value: now && number(now.calls), unit: "/s" },
    { name: "Attempts per call", value: busy && (busy.attempts / busy.calls).toFixed(2) },
    { name: "Retries made", value: now && number(now.retries), unit: "/s" },
    { name: "Retries refused", value: now && number(now.refused), unit: "/s" },
    { name: "Calls rescued", value: now && number(now.rescued), unit: "/s" },
    { name: "Calls failing", value: busy && percent(Math.min(1, busy.failed / busy.calls)) },
  ];
  return (
    <section aria-label={`The last ${NOW_SECONDS} seconds`}>
      <dl className="figures">
        {figures.map(({ name, value, unit }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              {value}
              <span>{value ? unit : now ? "no calls" : "no data"}</span>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Chart({ route, traffic: { points } }: { route: Route; traffic: RouteTraffic }) {
  const alerts = (api.useQuery("get", "/api/v1/alerts").data ?? [])
    .filter((alert) => sameRoute(alert, route))
    .map(({ startedAt, endedAt }) => ({ from: Date.parse(startedAt), to: endedAt ? Date.parse(endedAt) : Infinity }));
  if (!points.some(({ rates }) => rates)) {
    return (
      <Empty icon={Activity} title="No data">
        No agent of {route.caller} has reported in this period, so nothing is known of its calls.
      </Empty>
    );
  }
  return (
    <>
      <div className="plot">
        <Suspense fallback={<Loading />}>
          <TrafficChart points={points} alerts={alerts} />
        </Suspense>
      </div>
      <ul className="legend">
        {SERIES.map(({ name, colour, dash }) => (
          <li key={name}>
            <svg width="22" height="8" aria-hidden="true">
              <path d="M1 4H21" stroke={colour} strokeWidth="2" strokeLinecap="round" strokeDasharray={dash} />
            </svg>
            {name}
          </li>
        ))}
      </ul>
    </>
  );
}
