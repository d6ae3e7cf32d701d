import "./alerts.css";
import { BellOff, Check, History } from "lucide-react";
import { Link } from "react-router";
import { api } from "../api/client";
import type { Alert, Incident } from "../api/schema";
import { ServiceField } from "../services/ServiceField";
import { links } from "../shell/links";
import { Card } from "../ui/Card";
import { Empty } from "../ui/Empty";
import { number, span } from "../ui/format";
import { LinkButton } from "../ui/LinkButton";
import { Loaded } from "../ui/Loaded";
import { OffsetPager, useOffset } from "../ui/OffsetPager";
import { Page } from "../ui/Page";
import { PagedTable } from "../ui/PagedTable";
import { usePage } from "../ui/Pager";
import { ParameterField } from "../ui/ParameterField";
import type { Column } from "../ui/Table";
import { Time } from "../ui/Time";
import { useParameter } from "../ui/useParameter";
import { useOpenAlerts, useOpenIncidents, useOutageRulesOff } from "./alerts";
import { changeLines, IncidentState, Responses, ServiceLinks, SubjectLink, Timing } from "./IncidentParts";
import { mostTellingFirst, onePerSubject, secondsOf } from "./subjects";

const OPEN_PER_PAGE = 10;
const MOST_NAMED = 4;

export function AlertsPage() {
  const [service] = useParameter("service");
  return (
    <Page
      title="Alerts"
      about="Alerts with one cause are one incident, under the deepest service that is failing."
      actions={<ParameterField name="service" as={ServiceField} label="Service" placeholder="Any" />}
    >
      <OpenIncidents service={service.trim()} />
      <PastIncidents service={service.trim()} />
    </Page>
  );
}

function OpenIncidents({ service }: { service: string }) {
  const alerts = useOpenAlerts().data ?? [];
  const blind = useOutageRulesOff();
  const pager = useOffset(OPEN_PER_PAGE);
  return (
    <Card title="Open">
      <Loaded query={useOpenIncidents()}>
        {(all) => {
          const incidents = all.filter(({ failing, affected }) => !service || [failing, ...affected].includes(service));
          if (incidents.length > 0) {
            return (
              <>
                {incidents.slice(pager.offset, pager.offset + pager.size).map((incident) => (
                  <OpenIncident key={incident.id} incident={incident} alerts={mostTellingFirst(incident, alerts)} />
                ))}
                <OffsetPager {...pager} total={incidents.length} />
              </>
            );
          }
          if (service) return <p className="muted">None that names {service}.</p>;
          return blind ? (
            <Empty
              icon={BellOff}
              title="Outage alerts are off"
              action={<LinkButton to={links.rules}>See the rules</LinkButton>}
            >
              No rule watches retries or failures, so an outage may open no incident.
            </Empty>
          ) : (
            <Empty icon={Check} title="No incident is open" />
          );
        }}
      </Loaded>
    </Card>
  );
}

function OpenIncident({ incident, alerts }: { incident: Incident; alerts: Alert[] }) {
  const { id, summary, affected, causes, changes, notified } = incident;
  const subjects = onePerSubject(alerts);
  return (
    <article className="incident" aria-label={summary}>
      <header className="row apart">
        <div>
          <h3>
            <Link className="name" to={links.incident(id)}>
              {summary}
            </Link>
          </h3>
          <p className="row muted small">
            <IncidentState incident={incident} />
            <Timing incident={incident} />
          </p>
        </div>
        <div className="row">{alerts[0] && <Responses lead={alerts[0]} />}</div>
      </header>
      <dl>
        <div>
          <dt>Alerts on</dt>
          {subjects.slice(0, MOST_NAMED).map((alert) => (
            <dd key={alert.id}>
              <SubjectLink alert={alert} />
            </dd>
          ))}
          {subjects.length > MOST_NAMED && <dd>and {number(subjects.length - MOST_NAMED)} more</dd>}
        </div>
        <div>
          <dt>Affected</dt>
          <dd>{affected.length > 0 ? <ServiceLinks names={affected} most={MOST_NAMED} /> : "No other service"}</dd>
        </div>
        <div>
          <dt>Top causes</dt>
          <dd>{causes.map(({ name }) => name).join(", ") || "None reported"}</dd>
        </div>
        <div>
          <dt>Notified</dt>
          <dd>{notified.join(", ") || "Nobody"}</dd>
        </div>
        {changes[0] && (
          <div className="wide">
            <dt>Policy change just before</dt>
            <dd>{changeLines(changes)[0]}</dd>
          </div>
        )}
      </dl>
    </article>
  );
}

const PAST: Column<Incident>[] = [
  {
    name: "Incident",
    cell: ({ id, summary }) => (
      <Link className="name" to={links.incident(id)}>
        {summary}
      </Link>
    ),
  },
  {
    name: "Outcome",
    cell: (incident) => (
      <div className="row">
        <IncidentState incident={incident} />
      </div>
    ),
  },
  { name: "Top cause", cell: ({ causes: [top] }) => top && <code>{top.name}</code> },
  { name: "Notified", cell: ({ notified }) => notified.join(", ") || <span className="muted">Nobody</span> },
  { name: "Began", cell: ({ startedAt }) => <Time at={startedAt} /> },
  { name: "Lasted", cell: (incident) => <span className="unbroken">{span(secondsOf(incident))}</span> },
];

function PastIncidents({ service }: { service: string }) {
  const query = { open: false, service: service || undefined, ...usePage() };
  return (
    <Card title="Past" about="Kept for 90 days.">
      <PagedTable
        label="Past incidents"
        query={api.useQuery("get", "/api/v1/incidents", { params: { query } })}
        columns={PAST}
        empty={<Empty icon={History} title={service ? `No past incidents name ${service}` : "No past incidents"} />}
      />
    </Card>
  );
}
