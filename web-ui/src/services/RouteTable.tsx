import "./services.css";
import { CirclePause } from "lucide-react";
import { Link } from "react-router";
import { ALERT_LOOKS } from "../alerts/alerts";
import type { Rates, RouteOverview, ServiceOverview } from "../api/schema";
import { BRAKE_LOOKS, isActing, useBrakes } from "../brake/brakes";
import { covers, useActivePauses } from "../pauses/pauses";
import { links, routeName } from "../shell/links";
import { refusedOf } from "../traffic/rates";
import { Badge } from "../ui/Badge";
import { number, retriesAndAttempts } from "../ui/format";
import { type Column, Table } from "../ui/Table";

export type RouteRow = RouteOverview & { caller: string };

export function routesOf({ name, routes }: ServiceOverview): RouteRow[] {
  return routes.map((route) => ({ ...route, caller: name }));
}

function rate(name: string, of: (rates: Rates) => number): Column<RouteRow> {
  return {
    name,
    kind: "number",
    cell: ({ rates }) => (rates ? number(of(rates)) : <span className="muted">no data</span>),
  };
}

export function RouteTable({ label, routes }: { label: string; routes: RouteRow[] }) {
  const pauses = useActivePauses().data ?? [];
  const brakes = useBrakes().data?.filter(isActing) ?? [];
  const isPaused = (route: RouteRow) => pauses.some((pause) => covers(pause, route));
  const columns: Column<RouteRow>[] = [
    {
      name: "Route",
      cell: (route) => {
        const brake = brakes.find(({ target }) => target === route.target);
        return (
          <div className="row">
            <Link className="name" to={links.route(route)}>
              {routeName(route)}
            </Link>
            {route.alert && <Badge {...ALERT_LOOKS[route.alert]} />}
            {brake && (
              <Badge {...BRAKE_LOOKS[brake.state]} label={`Brake: ${BRAKE_LOOKS[brake.state].label.toLowerCase()}`} />
            )}
            {isPaused(route) && <Badge tone="warning" icon={CirclePause} label="Paused" />}
          </div>
        );
      },
    },
    { name: "Policy in force", cell: (route) => retriesAndAttempts(isPaused(route) ? 0 : route.retries) },
    {
      name: "Layer",
      cell: ({ written, layer }) => (
        <span className="muted">
          {layer}
          {!written && " · discovered"}
        </span>
      ),
    },
    rate("Calls/s", ({ calls }) => calls),
    rate("Retries/s", ({ retries }) => retries),
    rate("Refused/s", refusedOf),
  ];
  return (
    <Table
      label={label}
      layout="routes"
      columns={columns}
      rows={routes}
      keyOf={({ caller, target }) => `${caller}\n${target}`}
    />
  );
}
