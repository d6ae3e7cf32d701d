import { ScrollText } from "lucide-react";
import { Link } from "react-router";
import { api, REFRESH } from "../api/client";
import type { AuditEvent, AuditKind } from "../api/schema";
import { useDenial } from "../session/session";
import { links } from "../shell/links";
import { ADMIN_TABS } from "../shell/sections";
import { Empty } from "../ui/Empty";
import { Page } from "../ui/Page";
import { PagedTable } from "../ui/PagedTable";
import { usePage } from "../ui/Pager";
import { ParameterField } from "../ui/ParameterField";
import type { Column } from "../ui/Table";
import { Time } from "../ui/Time";
import { useChoice, useParameter } from "../ui/useParameter";

const KINDS: Record<AuditKind, string> = {
  service: "Service",
  template: "Template",
  layer: "Layer",
  waiver: "Waiver",
  alert: "Alert rule",
  receiver: "Receiver",
  token: "Token",
  pause: "Pause",
  silence: "Silence",
  canary: "Canary",
  backup: "Backup",
  discovery: "Discovered routes",
};

const COLUMNS: Column<AuditEvent>[] = [
  {
    name: "Event",
    cell: ({ kind, subject, text }) => (
      <>
        <span className="muted">{KINDS[kind]}</span> <strong>{subject}</strong>
        <p className="small">{text}</p>
      </>
    ),
  },
  { name: "By", cell: ({ author }) => <span className="whole">{author}</span> },
  { name: "When", cell: ({ time }) => <Time at={time} /> },
  {
    name: "Revision",
    kind: "number",
    cell: ({ revision }) =>
      revision != null && (
        <Link to={links.revision(revision)} aria-label={`Revision ${revision}`}>
          {revision}
        </Link>
      ),
  },
];

/** When a day begins in the reader's zone, or one some days after it. */
function startOf(day: string, daysLater = 0): string | undefined {
  const start = new Date(`${day}T00:00`);
  start.setDate(start.getDate() + daysLater);
  return Number.isNaN(start.getTime()) ? undefined : start.toISOString();
}

export function AuditPage() {
  const notAdmin = useDenial("admin");
  const filter = {
    kind: useChoice("kind", KINDS),
    subject: useParameter("subject")[0].replaceAll("›", ">").trim() || undefined,
    author: useParameter("author")[0].trim() || undefined,
    from: startOf(useParameter("from")[0]),
    to: startOf(useParameter("to")[0], 1),
  };
  const query = api.useQuery(
    "get",
    "/api/v1/audit",
    { params: { query: { ...filter, ...usePage() } } },
    { refetchInterval: REFRESH.settings },
  );
  const filtered = Object.values(filter).some(Boolean);
  return (
    <Page
      title="Audit log"
      tabs={ADMIN_TABS}
      about={`Who did what, newest first. No event is ever changed or removed.${notAdmin ? " Only admins see those about tokens." : ""}`}
    >
      <div className="card">
        <div className="filters">
          <ParameterField
            name="kind"
            label="Kind"
            options={[["", "Any"], ...Object.entries(KINDS).filter(([kind]) => kind !== "token" || !notAdmin)]}
          />
          <ParameterField name="subject" label="Subject" placeholder="Its whole name" />
          <ParameterField
            name="author"
            label="Author"
            placeholder="Anyone"
            suggestions={[...new Set(query.data?.map(({ author }) => author))]}
          />
          <ParameterField name="from" label="From" type="date" max="9999-12-30" />
          <ParameterField name="to" label="To" type="date" max="9999-12-30" />
        </div>
      </div>
      <div className="card">
        <PagedTable
          label="Events"
          query={query}
          columns={COLUMNS}
          empty={
            <Empty icon={ScrollText} title={filtered ? "No event matches" : "No events"}>
              {filtered && "A subject or an author must be the whole name."}
            </Empty>
          }
        />
      </div>
    </Page>
  );
}
