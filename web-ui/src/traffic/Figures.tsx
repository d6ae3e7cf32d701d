import type { RouteTraffic } from "../api/schema";
import { moment, number, percent, span } from "../ui/format";
import { latest } from "./rates";

const NOW_SECONDS = 5;

/** How the route is doing now if the chart is live by the second, and otherwise over the period. */
export function Figures({ traffic, live }: { traffic: RouteTraffic; live: boolean }) {
  const { from, to, stepSeconds } = traffic;
  const instant = live && stepSeconds <= NOW_SECONDS;
  const mean = latest(traffic, instant ? NOW_SECONDS : Infinity);
  // A step in progress counts as a whole one in a mean of rates, so the period's ratios come from its counts.
  const counts = instant ? mean : traffic.totals;
  const busy = counts && counts.calls > 0 ? counts : undefined;
  const figures = [
    { name: "Calls", value: mean && number(mean.calls), unit: "/s" },
    { name: "Attempts per call", value: busy && (busy.attempts / busy.calls).toFixed(2) },
    { name: "Retries made", value: mean && number(mean.retries), unit: "/s" },
    { name: "Retries refused", value: mean && number(mean.refused), unit: "/s" },
    { name: "Calls rescued", value: mean && number(mean.rescued), unit: "/s" },
    { name: "Calls failing", value: busy && percent(Math.min(1, busy.failed / busy.calls)) },
  ];
  return (
    <section aria-label="Figures">
      <p className="figures-about muted small">
        <strong>{instant ? "Now" : "Mean of the period"}</strong> · Charts from {moment(from)} to{" "}
        {live ? "now" : moment(to)}, in steps of {span(stepSeconds)}
      </p>
      <dl className="figures">
        {figures.map(({ name, value, unit }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              {value}
              <span>{value ? unit : mean ? "no calls" : "no data"}</span>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
