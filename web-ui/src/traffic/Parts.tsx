import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { http, REFRESH } from "../api/client";
import type { InstanceTraffic, RouteTraffic } from "../api/schema";
import type { Route } from "../shell/links";
import { Card } from "../ui/Card";
import { count, number, percent } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { OffsetPager, useOffset } from "../ui/OffsetPager";
import { type Column, Table } from "../ui/Table";
import { type Period, queryOf } from "./period";
import { millis, OVERFLOW, refusedOf } from "./rates";
import { SLOW_REFRESH_MILLIS } from "./useTraffic";

const PER_PAGE = 10;

type Part = Pick<InstanceTraffic, "totals" | "causes" | "latency">;

const FIGURES: Column<Part>[] = [
  { name: "Calls", kind: "number", cell: ({ totals }) => number(totals.calls) },
  {
    name: "Attempts per call",
    kind: "number",
    cell: ({ totals: { calls, attempts } }) => (calls > 0 ? (attempts / calls).toFixed(2) : "–"),
  },
  { name: "Retries refused", kind: "number", cell: ({ totals }) => number(refusedOf(totals)) },
  { name: "Rescued", kind: "number", cell: ({ totals }) => number(totals.rescued) },
  {
    name: "Failing",
    kind: "number",
    cell: ({ totals: { calls, failed } }) => (calls > 0 ? percent(Math.min(1, failed / calls)) : "–"),
  },
  { name: "Retried p99", kind: "number", cell: ({ latency }) => (latency ? millis(latency.p99Millis) : "–") },
  { name: "Top cause", cell: ({ causes: [top] }) => top && <code>{top.cause}</code> },
];

export function operationName(operation: string): string {
  if (operation === OVERFLOW) return `${OVERFLOW}: all past the limit`;
  return operation || "Calls that name none";
}

type OperationsProps = { route: Route; period: Period; names: string[]; onChoose(operation: string): void };

export function Operations({ route, period, names, onChoose }: OperationsProps) {
  const pager = useOffset(PER_PAGE, "operations");
  const shown = names.slice(pager.offset, pager.offset + pager.size);
  const asked = { ...route, ...queryOf(period) };
  const query = useQuery({
    queryKey: ["operations", asked, shown],
    refetchInterval: asked.step ? REFRESH.settings : SLOW_REFRESH_MILLIS,
    placeholderData: keepPreviousData,
    queryFn: async ({ signal }) => {
      const parts = shown.map(async (operation) => {
        const { data } = await http.GET("/api/v1/traffic", { params: { query: { ...asked, operation } }, signal });
        return data ? [{ ...data, operation }] : [];
      });
      return (await Promise.all(parts)).flat();
    },
  });
  const name: Column<{ operation: string }> = {
    name: "Operation",
    cell: ({ operation }) => (
      <button type="button" className="name drill" onClick={() => onChoose(operation)}>
        {operationName(operation)}
      </button>
    ),
  };
  return (
    <Card title="Operations" about="Choose one to narrow the page to it.">
      <Loaded query={query}>
        {(rows) => (
          <Table<Part & { operation: string }>
            label="Operations"
            columns={[name, ...FIGURES]}
            rows={rows}
            keyOf={({ operation }) => operation}
          />
        )}
      </Loaded>
      <OffsetPager {...pager} total={names.length} />
    </Card>
  );
}

const INSTANCE: Column<InstanceTraffic> = {
  name: "Instance",
  cell: ({ instance, host }) => (
    <>
      <strong>{instance === OVERFLOW ? instance : host || instance}</strong>
      <p className="muted small">
        {instance === OVERFLOW ? "All instances past the limit, together" : host && instance}
      </p>
    </>
  ),
};

export function Instances({ traffic: { instances, instancesOmitted } }: { traffic: RouteTraffic }) {
  const pager = useOffset(PER_PAGE, "instances");
  return (
    <Card title="Instances" about="Of the caller, the worst first. Only the last 15 minutes are kept for each.">
      {instances.length === 0 ? (
        <p className="muted">No instance's calls are on record for this period.</p>
      ) : (
        <Table<InstanceTraffic>
          label="Instances"
          columns={[INSTANCE, ...FIGURES]}
          rows={instances.slice(pager.offset, pager.offset + pager.size)}
          keyOf={({ instance }) => instance}
        />
      )}
      {instancesOmitted > 0 && (
        <p className="muted small">{count(instancesOmitted, "more instance")}, in less trouble, not listed.</p>
      )}
      <OffsetPager {...pager} total={instances.length} />
    </Card>
  );
}
