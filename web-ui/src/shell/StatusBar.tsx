import { BellOff, BellRing, Check, CirclePause, CloudOff } from "lucide-react";
import { Link } from "react-router";
import { ALERT_LOOKS, placeOf, useOpenAlerts, useSpikeRule } from "../alerts/alerts";
import type { Alert, PauseRecord } from "../api/schema";
import { PauseButton } from "../pauses/PauseButton";
import { scopeOf, useActivePauses } from "../pauses/pauses";
import { Badge } from "../ui/Badge";
import { count } from "../ui/format";
import { links } from "./links";

/** What is wrong or held back, on every page. It keeps its height, so nothing moves when an alert fires. */
export function StatusBar() {
  const alerts = useOpenAlerts();
  const pauses = useActivePauses();
  return (
    <section className="status-bar" aria-label="Fleet status">
      <div className="row" aria-live="polite">
        {alerts.isError || pauses.isError ? (
          <Badge tone="warning" icon={CloudOff} label="No contact with the server: alerts and pauses are unknown" />
        ) : (
          <>
            {alerts.data && <AlertStatus alerts={alerts.data} />}
            {pauses.data && <PauseStatus pauses={pauses.data} />}
          </>
        )}
      </div>
      <PauseButton look="quiet">Pause all</PauseButton>
    </section>
  );
}

function AlertStatus({ alerts }: { alerts: Alert[] }) {
  const off = useSpikeRule().data?.inForce.enabled === false;
  const [first] = alerts;
  if (!first) {
    return (
      <Link to={off ? links.alertSettings : links.alerts}>
        <Badge
          tone={off ? "warning" : "neutral"}
          icon={off ? BellOff : Check}
          label={off ? "Alerting is off" : "No alerts"}
        />
      </Link>
    );
  }
  return alerts.length === 1 ? (
    <Link to={placeOf(first)}>
      <Badge {...ALERT_LOOKS[first.state]} label={`${ALERT_LOOKS[first.state].label}: ${first.failing}`} />
    </Link>
  ) : (
    <Link to={links.alerts}>
      <Badge
        tone="bad"
        icon={BellRing}
        label={`${count(alerts.length, "alert")} ${alerts.every(({ state }) => state === "firing") ? "firing" : "open"}`}
      />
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
