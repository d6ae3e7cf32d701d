import { Link } from "react-router";
import type { IncidentDetail } from "../api/schema";
import { links } from "../shell/links";
import { changesTo, useCanaries } from "../traffic/canaries";
import { Card } from "../ui/Card";
import { Loaded } from "../ui/Loaded";
import { Time } from "../ui/Time";
import { changeLines } from "./IncidentParts";
import { routeOf } from "./subjects";

const JUST_BEFORE_MILLIS = 30 * 60_000;

export function IncidentChanges({ incident: { changes, startedAt, endedAt }, alerts }: IncidentDetail) {
  const routes = alerts.flatMap((alert) => routeOf(alert) ?? []);
  return (
    <Card title="Policy changes just before" about="To its routes, within 30 minutes">
      {changeLines(changes)}
      <Loaded query={useCanaries()}>
        {(all) => {
          // One that was promoted is among the revisions.
          const canaries = all.filter(
            (canary) =>
              canary.state !== "promoted" &&
              (!endedAt || Date.parse(canary.started.time) < Date.parse(endedAt)) &&
              (!canary.ended || Date.parse(canary.ended.time) > Date.parse(startedAt) - JUST_BEFORE_MILLIS) &&
              routes.some((route) => changesTo(route, canary).length > 0),
          );
          if (canaries.length + changes.length === 0) return <p className="muted">None.</p>;
          return canaries.map(({ id, service, started, ended }) => (
            <p key={id}>
              <Link to={links.canary(id)}>Canary {id}</Link>: {started.author} started it on {service} at{" "}
              <Time at={started.time} />. {ended ? "It has ended." : <strong>It is still running.</strong>}
            </p>
          ));
        }}
      </Loaded>
    </Card>
  );
}
