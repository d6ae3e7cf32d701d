import { Area, AreaChart, CartesianGrid, ReferenceArea, Tooltip, XAxis, YAxis } from "recharts";
import type { TrafficPoint } from "../api/schema";
import { number, timeOfDay } from "../ui/format";
import { gaps, type Stretch } from "./rates";
import { SERIES } from "./series";

const AXIS = { tick: { fill: "var(--muted)", fontSize: 11 }, tickLine: false, stroke: "var(--line)" };
const TICKS = 5;

type Props = { points: TrafficPoint[]; alerts: Stretch[] };

export default function TrafficChart({ points, alerts }: Props) {
  const timeOf = (point?: TrafficPoint) => Date.parse(point?.at ?? "");
  const from = timeOf(points[0]);
  const to = timeOf(points.at(-1));
  // Round times, which slide along with the data instead of changing every second.
  const every = Math.ceil((to - from) / TICKS / 15_000) * 15_000;
  const ticks = Array.from({ length: TICKS + 1 }, (_, n) => (Math.ceil(from / every) + n) * every);

  const band = (stretch: Stretch, text: string, colour: string, opacity: number) => {
    const x1 = Math.max(from, stretch.from);
    const x2 = Math.min(to, stretch.to);
    const roomy = x2 - x1 > (to - from) / 8;
    return (
      x1 < x2 && (
        <ReferenceArea
          key={`${text} ${stretch.from}`}
          {...{ x1, x2 }}
          fill={colour}
          fillOpacity={opacity}
          label={roomy && { value: text, position: "top", fill: colour, fontSize: 11, fontWeight: 550 }}
        />
      )
    );
  };

  return (
    <AreaChart
      responsive
      className="chart"
      data={points}
      margin={{ top: 18, right: 4, bottom: 0, left: 0 }}
      aria-label="Calls, retries made and retries refused, per second. The arrow keys step through time."
    >
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis
        {...AXIS}
        dataKey={timeOf}
        type="number"
        domain={[from, to]}
        ticks={ticks.filter((tick) => tick <= to)}
        tickFormatter={timeOfDay}
        height={20}
      />
      <YAxis {...AXIS} width="auto" axisLine={false} tickFormatter={number} />
      {gaps(points).map((gap) => band(gap, "No data", "var(--muted)", 0.12))}
      {alerts.map((alert) => band(alert, "Alert", "var(--bad)", 0.07))}
      <Tooltip
        isAnimationActive={false}
        filterNull={false}
        cursor={{ stroke: "var(--edge)" }}
        content={({ label }) => <Moment point={points.find((point) => timeOf(point) === label)} />}
      />
      {SERIES.map(({ name, colour, dash, of }) => (
        <Area
          key={name}
          name={name}
          dataKey={({ rates }: TrafficPoint) => (rates ? of(rates) : null)}
          stroke={colour}
          strokeWidth={2}
          strokeDasharray={dash}
          strokeLinecap="round"
          fill={colour}
          fillOpacity={dash ? 0.14 : 0.05}
          isAnimationActive={false}
        />
      ))}
    </AreaChart>
  );
}

function Moment({ point }: { point?: TrafficPoint }) {
  const rates = point?.rates;
  return (
    point && (
      <div className="moment" role="status">
        <strong>{timeOfDay(Date.parse(point.at))}</strong>
        {rates ? (
          SERIES.map(({ name, of }) => (
            <p key={name} className="row apart">
              <span className="muted">{name}</span> {number(of(rates))}/s
            </p>
          ))
        ) : (
          <p className="muted">No agent was reporting.</p>
        )}
      </div>
    )
  );
}
