import "./canaries.css";
import { Link } from "react-router";
import type { Canary, ComparedMetric, Metric } from "../api/schema";
import { links, routeName } from "../shell/links";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { count, number, percent } from "../ui/format";
import { Notice } from "../ui/Notice";
import { OffsetPager, useOffset } from "../ui/OffsetPager";
import { type Column, Table } from "../ui/Table";
import { VERDICT_LOOKS } from "./looks";

const METRICS: Record<Metric, { label: string; format(value: number): string }> = {
  failures: { label: "Calls failing", format: (share) => `${(100 * share).toFixed(1)}%` },
  attempts: { label: "Attempts per call", format: (ratio) => ratio.toFixed(2) },
  latency: { label: "Mean latency", format: (millis) => (millis < 0.1 ? "<0.1 ms" : `${number(millis)} ms`) },
};

const figure = (name: string, key: "canary" | "rest" | "tolerated"): Column<ComparedMetric> => ({
  name,
  kind: "number",
  cell: ({ metric, [key]: value }) =>
    value == null ? <span className="muted">–</span> : METRICS[metric].format(value),
});

const COLUMNS: Column<ComparedMetric>[] = [
  { name: "Metric", cell: ({ metric }) => METRICS[metric].label },
  figure("Canary", "canary"),
  figure("The rest", "rest"),
  figure("Harm is above", "tolerated"),
  {
    name: "Proof of harm",
    cell: ({ evidence }) => (
      <>
        <span className="proof" aria-hidden>
          <i style={{ width: `${100 * evidence}%` }} />
        </span>{" "}
        {percent(evidence)}
      </>
    ),
  },
  { name: "Verdict", cell: ({ verdict }) => <Badge {...VERDICT_LOOKS[verdict]} /> },
];

export function Comparison({ canary: { service, state, assessment } }: { canary: Canary }) {
  const { verdict, summary, routes } = assessment;
  const { label, tone } = VERDICT_LOOKS[verdict];
  const page = useOffset(10);
  return (
    <Card
      title="Comparison"
      about={
        state === "running"
          ? "Each operation whose policy differs, while both cohorts call it."
          : "As it was at the end."
      }
    >
      <Notice tone={tone === "neutral" ? "info" : tone}>
        <strong>{label}.</strong> {summary}
      </Notice>
      {routes
        .slice(page.offset, page.offset + page.size)
        .map(({ target, operation, metrics, canaryCalls, restCalls }) => {
          const route = { caller: service, target };
          const name = routeName(route) + (operation && ` · ${operation}`);
          return (
            <div key={name} className="compared">
              <div className="row apart">
                <Link className="name" to={links.route(route)}>
                  {name}
                </Link>
                <span className="muted small">
                  {count(canaryCalls, "call")} from the canary, {number(restCalls)} from the rest
                </span>
              </div>
              <Table label={name} columns={COLUMNS} rows={metrics} keyOf={({ metric }) => metric} />
            </div>
          );
        })}
      <OffsetPager {...page} total={routes.length} />
    </Card>
  );
}
