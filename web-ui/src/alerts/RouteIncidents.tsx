import { Link } from "react-router";
import { links, type Route, sameRoute } from "../shell/links";
import { Notice } from "../ui/Notice";
import { Time } from "../ui/Time";
import { ALERT_LOOKS, useOpenAlerts, useOpenIncidents } from "./alerts";

/** The open incidents that have an alert on a route. */
export function RouteIncidents({ route }: { route: Route }) {
  const alerts = useOpenAlerts().data?.filter((alert) => sameRoute(alert, route)) ?? [];
  return useOpenIncidents()
    .data?.filter(({ id }) => alerts.some(({ incident }) => incident === id))
    .map(({ id, state, summary, startedAt }) => (
      <Notice key={id} tone={ALERT_LOOKS[state].tone}>
        <strong>{ALERT_LOOKS[state].label}:</strong> <Link to={links.incident(id)}>{summary}</Link>. It began at{" "}
        <Time at={startedAt} />.
      </Notice>
    ));
}
