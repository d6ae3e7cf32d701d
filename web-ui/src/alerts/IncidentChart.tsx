import { ChartLine } from "lucide-react";
import type { Incident } from "../api/schema";
import { links, type Route, routeName } from "../shell/links";
import { useMarks } from "../traffic/marks";
import { around, periodOf } from "../traffic/period";
import { OVERVIEW } from "../traffic/series";
import { TrafficChart } from "../traffic/TrafficChart";
import { useTraffic } from "../traffic/useTraffic";
import { Card } from "../ui/Card";
import { LinkButton } from "../ui/LinkButton";
import { Loaded } from "../ui/Loaded";

/** The route where an incident is deepest, from a little before it began. */
export function IncidentChart({ route, incident }: { route: Route; incident: Incident }) {
  const address = around(incident);
  const query = useTraffic(route, periodOf(address));
  const marks = useMarks(route, query.data);
  return (
    <Card
      title={routeName(route)}
      about="Per second"
      actions={
        <LinkButton icon={ChartLine} to={links.route(route, address)}>
          Open the route
        </LinkButton>
      }
    >
      <Loaded query={query}>
        {(traffic) => <TrafficChart label="Traffic" series={OVERVIEW} traffic={traffic} marks={marks} labelled />}
      </Loaded>
    </Card>
  );
}
