import { Activity } from "lucide-react";
import type { RouteTraffic, TrafficPoint } from "../api/schema";
import { type Band, Chart, type ChartProps } from "../chart/Chart";
import { merged } from "../chart/time";
import { Empty } from "../ui/Empty";
import { moment } from "../ui/format";
import type { Marks } from "./marks";
import { amount, gaps, hasData } from "./rates";

type Props = Pick<ChartProps<TrafficPoint>, "label" | "series" | "labelled" | "cursor" | "onZoom"> & {
  traffic: RouteTraffic;
  marks: Marks;
  format?(value: number): string;
};

const timeOf = ({ at }: TrafficPoint) => Date.parse(at);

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
  // A point stands at the start of its step, so what happened within the last step is drawn at the edge.
  const edge = Date.parse(traffic.to) - traffic.stepSeconds * 1000;
  const bands = [
    ...gaps(traffic.points).map((gap): Band => ({ ...gap, kind: "gap", label: "No data" })),
    ...merged(open).map(
      ({ from, to }): Band => ({ from: Math.min(from, edge), to, kind: "alert", label: "Alert open" }),
    ),
  ];
  const flags = changes.map(({ name, label, to, time, author, comment }) => ({
    at: Date.parse(time),
    about: `${name}, by ${author} at ${moment(time)}${comment && `: ${comment}`}`,
    label,
    to,
  }));
  return <Chart {...chart} {...{ timeOf, format, bands, flags }} points={traffic.points} />;
}
