import "./alerts.css";
import { SearchX } from "lucide-react";
import { Link } from "react-router";
import { api, REFRESH } from "../api/client";
import { statusOf } from "../api/problem";
import type { Alert, IncidentDetail } from "../api/schema";
import { PauseNotices } from "../pauses/ResumeButton";
import { NotFound } from "../shell/DeadEnds";
import { links } from "../shell/links";
import { SilenceNotices } from "../silences/SilenceButton";
import { Bars } from "../traffic/Bars";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { Empty } from "../ui/Empty";
import { count, span } from "../ui/format";
import { LinkButton } from "../ui/LinkButton";
import { Loaded } from "../ui/Loaded";
import { Notice } from "../ui/Notice";
import { OffsetPager, useOffset } from "../ui/OffsetPager";
import { Page } from "../ui/Page";
import { type Column, Table } from "../ui/Table";
import { Time } from "../ui/Time";
import { useParameter } from "../ui/useParameter";
import { ALERT_LOOKS } from "./alerts";
import { IncidentChanges } from "./IncidentChanges";
import { IncidentChart } from "./IncidentChart";
import { IncidentNotifications } from "./IncidentNotifications";
import { IncidentState, Responses, ServiceLinks, SubjectLink, Timing } from "./IncidentParts";
import { mostTellingFirst, routeOf, secondsOf, signalsOutage } from "./subjects";

const ABOVE = [{ label: "Alerts", to: links.alerts }];
const ALERTS_PER_PAGE = 20;
const MOST_AFFECTED = 40;

export function IncidentPage() {
  const [id] = useParameter("id");
  return /^\d{1,15}$/.test(id) ? <IncidentOf key={id} id={Number(id)} /> : <NotFound />;
}

function IncidentOf({ id }: { id: number }) {
  const query = api.useQuery(
    "get",
    "/api/v1/incidents/{id}",
    { params: { path: { id } } },
    { refetchInterval: ({ state }) => statusOf(state.error) !== 404 && REFRESH.live },
  );
  const incident = query.data?.incident;
  const alerts = query.data ? mostTellingFirst(query.data.incident, query.data.alerts) : [];
  return (
    <Page
      title={incident?.summary ?? `Incident ${id}`}
      above={ABOVE}
      about={
        incident && (
          <>
            <IncidentState incident={incident} />
            <Timing incident={incident} />
          </>
        )
      }
      actions={!incident?.endedAt && alerts[0] && <Responses lead={alerts[0]} />}
    >
      {statusOf(query.error) === 404 ? (
        <Empty
          icon={SearchX}
          title="No such incident"
          action={<LinkButton to={links.alerts}>All incidents</LinkButton>}
        >
          Closed incidents are kept for 90 days.
        </Empty>
      ) : (
        <Loaded query={query}>{({ incident }) => <Account incident={incident} alerts={alerts} />}</Loaded>
      )}
    </Page>
  );
}

function Account({ incident, alerts }: IncidentDetail) {
  const { failing, affected, causes } = incident;
  const [lead] = alerts;
  const outage = lead !== undefined && signalsOutage(lead);
  const route = outage ? routeOf(lead) : undefined;
  const open = alerts.filter(({ endedAt }) => !endedAt);
  return (
    <>
      <SilenceNotices about={open} />
      <PauseNotices
        which={({ caller, target }) =>
          open.some((alert) => (!caller || caller === alert.caller) && (!target || target === alert.target))
        }
      />
      {incident.state === "no_data" && (
        <Notice tone="warning">Its agents have stopped reporting, so it is not known whether it has recovered.</Notice>
      )}
      {route && <IncidentChart route={route} incident={incident} />}
      {outage && (
        <div className="columns">
          <Card title="Who is affected">
            <p>
              The deepest service in trouble is <ServiceLinks names={[failing]} most={1} />.
            </p>
            {affected.length === 0 ? (
              <p className="muted">No alert names another.</p>
            ) : (
              <p>
                It affects <ServiceLinks names={affected} most={MOST_AFFECTED} />.
              </p>
            )}
            <Link className="small" to={links.focus(failing)}>
              See it on the map
            </Link>
          </Card>
          <Card title="Top causes" about={`Failed attempts at ${failing}, when its alerts fired`}>
            <Bars
              shares={causes.map(({ name, attempts }) => ({ label: name, amount: attempts }))}
              none="None reported."
            />
          </Card>
          <IncidentChanges incident={incident} alerts={alerts} />
        </div>
      )}
      <Alerts alerts={alerts} />
      <IncidentNotifications incident={incident} />
    </>
  );
}

const COLUMNS: Column<Alert>[] = [
  { name: "On", cell: (alert) => <SubjectLink alert={alert} /> },
  {
    name: "Rule",
    cell: ({ rule }) => (
      <Link className="name" to={links.rule(rule)}>
        {rule}
      </Link>
    ),
  },
  { name: "State", cell: ({ state }) => <Badge {...ALERT_LOOKS[state]} /> },
  { name: "When it fired", cell: ({ summary, evidence }) => `${summary}. ${evidence}` },
  { name: "Began", cell: ({ startedAt }) => <Time at={startedAt} /> },
  { name: "For", cell: (alert) => <span className="unbroken">{span(secondsOf(alert))}</span> },
];

function Alerts({ alerts }: { alerts: Alert[] }) {
  const pager = useOffset(ALERTS_PER_PAGE);
  return (
    <Card title="Alerts" about={`${count(alerts.length, "alert")}, the deepest first`}>
      <Table
        label="Alerts"
        layout="alert-list"
        columns={COLUMNS}
        rows={alerts.slice(pager.offset, pager.offset + pager.size)}
        keyOf={({ id }) => id}
      />
      <OffsetPager {...pager} total={alerts.length} />
    </Card>
  );
}
