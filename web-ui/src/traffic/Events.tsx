import { GitCommitVertical } from "lucide-react";
import { Link } from "react-router";
import { ALERT_LOOKS } from "../alerts/alerts";
import { secondsOf } from "../alerts/subjects";
import type { Alert } from "../api/schema";
import { FieldChanges } from "../plan/FieldChanges";
import { links, type Route } from "../shell/links";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { span } from "../ui/format";
import { Loading } from "../ui/Loaded";
import { OffsetPager, useOffset } from "../ui/OffsetPager";
import { Time } from "../ui/Time";
import type { Change, Marks } from "./marks";
import { around } from "./period";

const PER_PAGE = 5;
const MOST_FIELDS = 4;

/** What the charts mark, in words. */
export function Events({ route, marks: { alerts, changes, loading, incomplete } }: { route: Route; marks: Marks }) {
  const pager = useOffset(PER_PAGE, "events");
  const events = [
    ...alerts.map((alert) => ({
      at: alert.startedAt,
      item: <AlertEvent key={`alert ${alert.id}`} route={route} alert={alert} />,
    })),
    ...changes.map((change) => ({
      at: change.time,
      item: <ChangeEvent key={change.name} change={change} />,
    })),
  ].sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  return (
    <Card title="Alerts and policy changes" about={incomplete}>
      {events.length > 0 ? (
        <ul className="items events">
          {events.slice(pager.offset, pager.offset + pager.size).map(({ item }) => item)}
        </ul>
      ) : loading ? (
        <Loading />
      ) : (
        !incomplete && <p className="muted">None in this period.</p>
      )}
      <OffsetPager {...pager} total={events.length} />
    </Card>
  );
}

function AlertEvent({ route, alert }: { route: Route; alert: Alert }) {
  return (
    <li>
      <p className="row">
        <Badge {...ALERT_LOOKS[alert.state]} />
        <Link className="name" to={links.incident(alert.incident)}>
          {alert.rule}
        </Link>
        <span className="muted">
          <Time at={alert.startedAt} />, for {span(secondsOf(alert))}
        </span>
        <Link to={links.route(route, around(alert))}>Zoom to it</Link>
      </p>
      <p className="muted">
        {alert.summary}. {alert.evidence}
      </p>
    </li>
  );
}

function ChangeEvent({ change: { name, to, time, author, comment, fields } }: { change: Change }) {
  return (
    <li>
      <p className="row">
        <Badge tone="info" icon={GitCommitVertical} label="Change" />
        <Link className="name" to={to}>
          {name}
        </Link>
        <span className="muted">
          <Time at={time} />, by {author}
          {comment && `: ${comment}`}
        </span>
      </p>
      {fields ? (
        <FieldChanges fields={fields.slice(0, MOST_FIELDS)} total={fields.length} />
      ) : (
        <p className="muted">It changed an entry that this route draws on, though perhaps not for this route.</p>
      )}
    </li>
  );
}
