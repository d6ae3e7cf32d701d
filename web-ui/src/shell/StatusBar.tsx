import { BellOff, BellRing, Check, CirclePause, CloudOff } from "lucide-react";
import { Link } from "react-router";
import { ALERT_LOOKS, useOpenIncidents, useOutageRulesOff } from "../alerts/alerts";
import type { Incident, PauseRecord } from "../api/schema";
import { PauseButton } from "../pauses/PauseButton";
import { scopeOf, useActivePauses } from "../pauses/pauses";
import { Badge } from "../ui/Badge";
import { count } from "../ui/format";
import { links } from "./links";

/** What is wrong or held back, on every page. It keeps its height, so nothing moves when an alert fires. */
export function StatusBar() {
  const incidents = useOpenIncidents();
  const pauses = useActivePauses();
  return (
    <section className="status-bar" aria-label="Fleet status">
      <div className="row" aria-live="polite">
        {incidents.isError || pauses.isError ? (
          <Badge tone="warning" icon={CloudOff} label="No contact with the server: alerts and pauses are unknown" />
        ) : (
          <>
            {incidents.data && <IncidentStatus incidents={incidents.data} />}
            {pauses.data && <PauseStatus pauses={pauses.data} />}
          </>
        )}
      </div>
      <PauseButton look="quiet">Pause all</PauseButton>
    </section>
  );
}

function IncidentStatus({ incidents }: { incidents: Incident[] }) {
  const blind = useOutageRulesOff();
  const [first] = incidents;
  if (!first) {
    return (
      <Link to={blind ? links.rules : links.alerts}>
        <Badge
          tone={blind ? "warning" : "neutral"}
          icon={blind ? BellOff : Check}
          label={blind ? "Outage alerts are off" : "No incidents"}
        />
      </Link>
    );
  }
  if (incidents.length === 1) {
    const look = ALERT_LOOKS[first.state];
    return (
      <Link to={links.incident(first.id)}>
        <Badge {...look} label={`${look.label}${first.silenced ? ", silenced" : ""}: ${first.summary}`} />
      </Link>
    );
  }
  const state = incidents.every(({ state }) => state === "firing") ? "firing" : "open";
  return (
    <Link to={links.alerts}>
      <Badge tone="bad" icon={BellRing} label={`${count(incidents.length, "incident")} ${state}`} />
    </Link>
  );
}

function PauseStatus({ pauses }: { pauses: PauseRecord[] }) {
  const [first] = pauses;
  if (!first) return null;
  const label = pauses.length === 1 ? `Paused: ${scopeOf(first)}` : `${count(pauses.length, "pause")} in force`;
  return (
    <Link to={links.pauses}>
      <Badge tone="warning" icon={CirclePause} label={label} />
    </Link>
  );
}
