import { BellOff, Check, History } from "lucide-react";
import { Link, Outlet } from "react-router";
import { api } from "../api/client";
import type { Alert } from "../api/schema";
import { links } from "../shell/links";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { Empty } from "../ui/Empty";
import { span } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { Pager, shownOf, usePage } from "../ui/Pager";
import { type Column, Table } from "../ui/Table";
import { Time } from "../ui/Time";
import { ALERT_LOOKS, placeOf, useOpenAlerts, useSpikeRule } from "./alerts";

export function AlertsPage() {
  return (
    <Page
      title="Alerts"
      about="An alert fires when a route wants too many retries, whether they were made or refused."
      tabs={[
        { label: "Alerts", to: links.alerts },
        { label: "Rule and receivers", to: links.alertSettings },
      ]}
    >
      <Outlet />
    </Page>
  );
}

const OPEN: Column<Alert>[] = [
  {
    name: "Route",
    cell: (alert) => (
      <Link className="name" to={placeOf(alert)}>
        {alert.failing}
      </Link>
    ),
  },
  { name: "State", cell: ({ state }) => <Badge {...ALERT_LOOKS[state]} /> },
  {
    name: "When it fired",
    cell: ({ evidence }) => evidence,
  },
  { name: "Top cause", cell: ({ causes: [top] }) => top && <code>{top.name}</code> },
  { name: "Started", cell: ({ startedAt }) => <Time at={startedAt} /> },
];

const PAST: Column<Alert>[] = [
  ...OPEN,
  {
    name: "Lasted",
    cell: ({ startedAt, endedAt }) => endedAt && span((Date.parse(endedAt) - Date.parse(startedAt)) / 1000),
  },
];

export function AlertList() {
  const past = api.useQuery("get", "/api/v1/alerts", { params: { query: { open: false, ...usePage() } } });
  const off = useSpikeRule().data?.inForce.enabled === false;
  const none = off ? (
    <Empty icon={BellOff} title="The rule is switched off, so no alert can fire" />
  ) : (
    <Empty icon={Check} title="No alert is firing" />
  );
  return (
    <>
      <Card title="Open">
        <Loaded query={useOpenAlerts()}>
          {(alerts) =>
            alerts.length === 0 ? (
              none
            ) : (
              <Table label="Open alerts" columns={OPEN} rows={alerts} keyOf={({ id }) => id} />
            )
          }
        </Loaded>
      </Card>
      <Card title="Past">
        <Loaded query={past}>
          {(page) => (
            <>
              {page.length === 0 ? (
                <Empty icon={History} title="No past alerts" />
              ) : (
                <Table label="Past alerts" columns={PAST} rows={shownOf(page)} keyOf={({ id }) => id} />
              )}
              <Pager page={page} />
            </>
          )}
        </Loaded>
      </Card>
    </>
  );
}
