import { BellOff } from "lucide-react";
import { Fragment } from "react";
import { Link } from "react-router";
import type { Alert, Incident, RecentChange } from "../api/schema";
import { PauseButton } from "../pauses/PauseButton";
import { links } from "../shell/links";
import { SilenceButton } from "../silences/SilenceButton";
import { Badge } from "../ui/Badge";
import { number, span } from "../ui/format";
import { Time } from "../ui/Time";
import { ALERT_LOOKS } from "./alerts";
import { placeOf, routeOf, secondsOf, signalsOutage, subjectOf } from "./subjects";

export function IncidentState({ incident: { state, silenced } }: { incident: Incident }) {
  return (
    <>
      <Badge {...ALERT_LOOKS[state]} />
      {silenced && <Badge icon={BellOff} label="Silenced" />}
    </>
  );
}

export function Timing({ incident }: { incident: Incident }) {
  return (
    <span>
      Began <Time at={incident.startedAt} />, {incident.endedAt ? "lasted" : "open for"} {span(secondsOf(incident))}
    </span>
  );
}

/** The same scopes as the links in a notification. `lead` is the incident's most telling alert. */
export function Responses({ lead }: { lead: Alert }) {
  const { rule, caller, target, failing } = lead;
  if (!signalsOutage(lead)) return <SilenceButton matchers={{ rule, caller }} />;
  const route = routeOf(lead);
  return (
    <>
      <SilenceButton matchers={{ target: target ?? failing }} />
      {target && <PauseButton scopes={route ? [{ target }, route] : [{ target }]}>Pause retries</PauseButton>}
    </>
  );
}

export function SubjectLink({ alert }: { alert: Alert }) {
  return (
    <Link className="name" to={placeOf(alert)}>
      {subjectOf(alert)}
    </Link>
  );
}

export function ServiceLinks({ names, most }: { names: string[]; most: number }) {
  return (
    <>
      {names.slice(0, most).map((name, index) => (
        <Fragment key={name}>
          {index > 0 && ", "}
          <Link className="name" to={links.service(name)}>
            {name}
          </Link>
        </Fragment>
      ))}
      {names.length > most && ` and ${number(names.length - most)} more`}
    </>
  );
}

/** One line for each revision, however many entries it changed; the latest first. */
export function changeLines(changes: RecentChange[]) {
  return changes
    .filter(({ revision }, index) => changes[index - 1]?.revision !== revision)
    .map(({ revision, author, time, comment }) => (
      <p key={revision}>
        <Link to={links.revision(revision)}>Revision {revision}</Link>: {author} changed{" "}
        <code>{changes.flatMap((each) => (each.revision === revision ? each.entry : [])).join(", ")}</code> at{" "}
        <Time at={time} />
        {comment && ` (“${comment}”)`}
      </p>
    ));
}
