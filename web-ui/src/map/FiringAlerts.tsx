import { Link } from "react-router";
import { ALERT_LOOKS, placeOf, useOpenAlerts } from "../alerts/alerts";
import { links } from "../shell/links";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { Loaded } from "../ui/Loaded";
import { Time } from "../ui/Time";

const MOST_SHOWN = 3;

export function FiringAlerts() {
  const query = useOpenAlerts();
  const total = query.data?.length ?? 0;
  return (
    <Card title="Firing alerts" actions={total > MOST_SHOWN && <Link to={links.alerts}>All {total}</Link>}>
      <Loaded query={query}>
        {(alerts) =>
          total === 0 ? (
            <p className="muted">None.</p>
          ) : (
            <ul className="digest">
              {alerts.slice(0, MOST_SHOWN).map((alert) => (
                <li key={alert.id}>
                  <div>
                    <Link className="name" to={placeOf(alert)}>
                      {alert.failing}
                    </Link>
                    <p className="muted small">
                      Since <Time at={alert.startedAt} />
                      {alert.causes[0] && ` · ${alert.causes[0].name}`}
                    </p>
                  </div>
                  <Badge {...ALERT_LOOKS[alert.state]} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}
