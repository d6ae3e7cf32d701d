import { Link } from "react-router";
import { useOpenAlerts, useOpenIncidents } from "../alerts/alerts";
import { IncidentState, SubjectLink } from "../alerts/IncidentParts";
import { mostTellingFirst } from "../alerts/subjects";
import { links } from "../shell/links";
import { Card } from "../ui/Card";
import { Loaded } from "../ui/Loaded";
import { Time } from "../ui/Time";

const MOST_SHOWN = 3;

export function FiringAlerts() {
  const query = useOpenIncidents();
  const alerts = useOpenAlerts().data ?? [];
  const total = query.data?.length ?? 0;
  return (
    <Card title="Open incidents" actions={total > MOST_SHOWN && <Link to={links.alerts}>All {total}</Link>}>
      <Loaded query={query}>
        {(incidents) =>
          total === 0 ? (
            <p className="muted">None.</p>
          ) : (
            <ul className="digest">
              {incidents.slice(0, MOST_SHOWN).map((incident) => {
                const [lead] = mostTellingFirst(incident, alerts);
                return (
                  <li key={incident.id}>
                    <div className="items">
                      <Link className="name" to={links.incident(incident.id)}>
                        {incident.summary}
                      </Link>
                      <p className="row muted">
                        <IncidentState incident={incident} />
                        {lead && <SubjectLink alert={lead} />}
                        <Time at={incident.startedAt} />
                      </p>
                    </div>
                  </li>
                );
              })}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}
