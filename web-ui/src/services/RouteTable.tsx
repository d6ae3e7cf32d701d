import "./services.css";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { RouteLoad } from "../api/schema";
import { links, routeKey, routeName } from "../shell/links";
import { number, percent } from "../ui/format";
import { OffsetPager, useOffset } from "../ui/OffsetPager";
import { type Column, Table } from "../ui/Table";
import { useParameter, useSetParameters } from "../ui/useParameter";
import { HealthBadges } from "./HealthBadges";
import { type RatedRoute, wantedPerCall, worstFirst } from "./health";

type Figure = { name: string; of(load: RouteLoad): number | undefined; format(value: number): string };

const perCall = (amount: number, { calls }: RouteLoad) => (calls > 0 ? amount / calls : undefined);
const ratio = (value: number) => value.toFixed(2);

export const FIGURES: Figure[] = [
  { name: "Calls/s", of: ({ calls }) => calls, format: number },
  { name: "Attempts/call", of: (load) => perCall(load.attempts, load), format: ratio },
  { name: "Wanted/call", of: wantedPerCall, format: ratio },
  { name: "Failing", of: (load) => perCall(Math.min(load.calls, load.failed), load), format: percent },
];

export function shownFigure({ of, format }: Figure, load?: RouteLoad | null): ReactNode {
  const value = load ? of(load) : undefined;
  return value === undefined ? <span className="muted">–</span> : format(value);
}

const ORDERS = new Map<string, (a: RatedRoute, b: RatedRoute) => number>([
  ["Route", (a, b) => a.caller.localeCompare(b.caller) || a.target.localeCompare(b.target)],
  ["State", worstFirst],
  ...FIGURES.map(({ name, of }) => {
    const value = ({ load }: RatedRoute) => (load ? of(load) : undefined) ?? -1;
    return [name, (a: RatedRoute, b: RatedRoute) => value(b) - value(a)] as const;
  }),
]);

type Props<T> = {
  label: string;
  routes: T[];
  pageSize: number;
  /** Begins the names of its parameters, where a page has two tables. */
  prefix?: string;
  extra?: Column<T>[];
  /** Where a route's name leads; its traffic by default. */
  to?(route: T): string;
};

/** Routes and their load, the worst first until another column is chosen. */
export function RouteTable<T extends RatedRoute>({
  label,
  routes,
  pageSize,
  prefix = "",
  extra = [],
  to = links.route,
}: Props<T>) {
  const [sort] = useParameter(`${prefix}sort`);
  const set = useSetParameters();
  const page = useOffset(pageSize, `${prefix}offset`);
  const by = ORDERS.has(sort) ? sort : "State";
  const columns: Column<T>[] = [
    {
      name: "Route",
      cell: (route) => (
        <Link className="name" to={to(route)}>
          {routeName(route)}
        </Link>
      ),
    },
    {
      name: "State",
      cell: (route) => (
        <div className="row">
          <HealthBadges {...route} />
        </div>
      ),
    },
    ...extra,
    ...FIGURES.map((figure) => ({
      name: figure.name,
      kind: "number" as const,
      cell: ({ load }: T) => shownFigure(figure, load),
    })),
  ];
  return (
    <>
      <Table
        label={label}
        layout="routes"
        columns={columns}
        rows={routes.toSorted(ORDERS.get(by)).slice(page.offset, page.offset + pageSize)}
        keyOf={routeKey}
        sorting={{
          among: [...ORDERS.keys()],
          by,
          onChange: (next) => set({ [`${prefix}sort`]: next, [`${prefix}offset`]: "" }),
        }}
      />
      <OffsetPager {...page} total={routes.length} />
    </>
  );
}
