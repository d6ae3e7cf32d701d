import { Activity } from "lucide-react";
import type { RouteTraffic, TrafficPoint } from "../api/schema";
import { type Band, Chart, type ChartProps } from "../chart/Chart";
import { merged } from "../chart/time";
import { Empty } from "../ui/Empty";
import { moment, span } from "../ui/format";
import type { Marks } from "./marks";
import { amount, gaps, hasData } from "./rates";

type Props = Pick<ChartProps<TrafficPoint>, "label" | "series" | "labelled" | "cursor" | "onZoom"> & {
  traffic: RouteTraffic;
  marks: Marks;
  format?(value: number): string;
};

/** Some of a route's figures over time, with its gaps, alerts and policy changes. */
export function TrafficChart({ traffic, marks: { alerts, changes }, format = amount, ...chart }: Props) {
  if (!hasData(traffic)) {
    return (
      <Empty icon={Activity} title="No data">
        No agent of the caller reported in this period, so nothing is known of its calls.
      </Empty>
    );
  }
  const open = alerts.map(({ startedAt, endedAt }) => ({
    from: Date.parse(startedAt),
    to: Date.parse(endedAt ?? traffic.to),
  }));
  // A point stands at the end of its step. At the start, a rise would be drawn before the change that caused it.
  const step = traffic.stepSeconds * 1000;
  const timeOf = ({ at }: TrafficPoint) => Date.parse(at) + step;
  const nameOf = ({ at }: TrafficPoint) =>
    step > 1000 ? `${span(traffic.stepSeconds)} from ${moment(at)}` : moment(at);
  const bands = [
    ...gaps(traffic.points).map(
      ({ from, to }): Band => ({ from: from + step, to: to + step, kind: "gap", label: "No data" }),
    ),
    ...merged(open).map((stretch): Band => ({ ...stretch, kind: "alert", label: "Alert open" })),
  ];
  const flags = changes.map(({ name, label, to, time, author, comment }) => ({
    at: Date.parse(time),
    about: `${name}, by ${author} at ${moment(time)}${comment && `: ${comment}`}`,
    label,
    to,
  }));
  return <Chart {...chart} {...{ timeOf, nameOf, format, bands, flags }} points={traffic.points} />;
}
