import { Timer } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { RouteTraffic } from "../api/schema";
import type { Stretch } from "../chart/time";
import { Card } from "../ui/Card";
import { Empty } from "../ui/Empty";
import type { Marks } from "./marks";
import { hasData, millis } from "./rates";
import { LATENCY, LOAD, OUTCOMES, RETRIES } from "./series";
import { TrafficChart } from "./TrafficChart";

type Props = {
  traffic: RouteTraffic;
  marks: Marks;
  aside: ReactNode;
  children: ReactNode;
  onZoom(stretch: Stretch): void;
};

/** A route's charts, which share one cursor. The children come straight after the first, which matters on a phone. */
export function RouteCharts({ aside, children, ...given }: Props) {
  const shared = { ...given, cursor: useState<number>() };
  const { latency } = given.traffic;
  return (
    <>
      <div className="with-aside">
        <Card title="Calls and attempts" about="Per second. The space between them is the load that retries add.">
          <TrafficChart {...shared} label="Calls and attempts" series={LOAD} labelled />
        </Card>
        {aside}
      </div>
      {children}
      {hasData(given.traffic) && (
        <div className="columns">
          <Card title="Retries made and refused" about="Per second">
            <TrafficChart {...shared} label="Retries" series={RETRIES} />
          </Card>
          <Card title="Rescued and failed calls" about="Per second">
            <TrafficChart {...shared} label="Rescued and failed calls" series={OUTCOMES} />
          </Card>
          <Card
            title="Latency of retried calls"
            about={latency && `With waits. Overall p50 ${millis(latency.p50Millis)}, p99 ${millis(latency.p99Millis)}`}
          >
            {latency ? (
              <TrafficChart {...shared} label="Latency of retried calls" series={LATENCY} format={millis} />
            ) : (
              <Empty icon={Timer} title="No call was retried" />
            )}
          </Card>
        </div>
      )}
    </>
  );
}
