import "./traffic.css";
import { useOutletContext } from "react-router";
import type { RouteTraffic } from "../api/schema";
import { BrakeCard } from "../brake/BrakeCard";
import type { Route } from "../shell/links";
import { count } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { Notice } from "../ui/Notice";
import { useParameter } from "../ui/useParameter";
import { Breakdowns, Totals } from "./Breakdowns";
import { Events } from "./Events";
import { Figures } from "./Figures";
import { useMarks } from "./marks";
import { Instances, Operations, operationName } from "./Parts";
import { PeriodPicker, usePeriod } from "./PeriodPicker";
import { addressOf } from "./period";
import { RouteCharts } from "./RouteCharts";
import { hasData, OVERFLOW } from "./rates";
import { useTraffic } from "./useTraffic";

/** Stands in the address for the calls that name no operation, since an empty parameter means all. */
const UNNAMED = "(none)";

export function RouteTrafficTab() {
  const route = useOutletContext<Route>();
  const { period, fault, go } = usePeriod();
  const [chosen, choose] = useParameter("operation");
  const operation = chosen === UNNAMED ? "" : chosen || undefined;
  const query = useTraffic(route, period, operation);
  const marks = useMarks(route, query.data);
  const operations = [...new Set([...(query.data?.operations ?? []), ...(operation === undefined ? [] : [operation])])];
  const divided = operation !== undefined || operations.some(Boolean);
  const live = period.to === undefined;
  return (
    <>
      <div className="row apart">
        <PeriodPicker />
        {divided && (
          <select
            className="filter"
            aria-label="Operation"
            value={chosen}
            onChange={(event) => choose(event.target.value)}
          >
            <option value="">All operations</option>
            {operations.map((name) => (
              <option key={name} value={name || UNNAMED}>
                {operationName(name)}
              </option>
            ))}
          </select>
        )}
      </div>
      {fault && <Notice tone="warning">{fault} These are the last 5 minutes instead.</Notice>}
      <Loaded query={query}>
        {(traffic) => (
          <div className={query.isPlaceholderData ? "stack superseded" : "stack"}>
            <Shortfalls route={route} traffic={traffic} />
            <Figures traffic={traffic} live={live} />
            <RouteCharts
              traffic={traffic}
              marks={marks}
              // The brake has no history, and today's verdict would mislead beside last week's chart.
              aside={live ? <BrakeCard target={route.target} /> : <Totals traffic={traffic} />}
              onZoom={(stretch) => go(addressOf(stretch))}
            >
              {hasData(traffic) && <Breakdowns traffic={traffic} />}
            </RouteCharts>
            <div className="columns">
              <Events route={route} marks={marks} />
              {live && <Totals traffic={traffic} />}
            </div>
            {divided && operation === undefined && (
              <Operations
                route={route}
                period={period}
                names={operations}
                onChoose={(name) => choose(name || UNNAMED)}
              />
            )}
            {hasData(traffic) && <Instances traffic={traffic} />}
          </div>
        )}
      </Loaded>
    </>
  );
}

/** Where the counts are known to be incomplete or lumped together. */
function Shortfalls({ route: { caller, target }, traffic }: { route: Route; traffic: RouteTraffic }) {
  return (
    <>
      {traffic.droppedReports > 0 && (
        <Notice tone="warning">
          <strong>{count(traffic.droppedReports, "report")} dropped</strong> by agents of {caller} in this period, on
          this route or others. The counts here may be too low.
        </Notice>
      )}
      {(target === OVERFLOW || traffic.operations.includes(OVERFLOW)) && (
        <Notice tone="warning">
          <strong>Overflow:</strong> {caller} has more {target === OVERFLOW ? "targets" : "operations"} than are told
          apart. Those past the limit are counted together, as {OVERFLOW}.
        </Notice>
      )}
    </>
  );
}
