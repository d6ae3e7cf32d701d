import { Bird, History } from "lucide-react";
import { Link } from "react-router";
import { api } from "../api/client";
import type { Canary } from "../api/schema";
import { FieldChanges } from "../plan/FieldChanges";
import { links } from "../shell/links";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { Empty } from "../ui/Empty";
import { LinkButton } from "../ui/LinkButton";
import { Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { PagedTable } from "../ui/PagedTable";
import { usePage } from "../ui/Pager";
import { type Column, Table } from "../ui/Table";
import { Time } from "../ui/Time";
import { STATE_LOOKS, VERDICT_LOOKS } from "./looks";

const CHANGES_SHOWN = 2;
const MOST_RUNNING = 500;

const COLUMNS: Column<Canary>[] = [
  {
    name: "Canary",
    cell: ({ id, service, changes }) => (
      <>
        <Link className="name" to={links.canary(id)}>
          Canary {id} of {service}
        </Link>
        <FieldChanges fields={changes.slice(0, CHANGES_SHOWN)} total={changes.length} />
      </>
    ),
  },
  { name: "State", cell: ({ state }) => <Badge {...STATE_LOOKS[state]} /> },
  { name: "Verdict", cell: ({ assessment }) => <Badge {...VERDICT_LOOKS[assessment.verdict]} /> },
  {
    name: "Started",
    cell: ({ started: { reason, author, time } }) => (
      <>
        {reason && <p>{reason}</p>}
        <p className="muted small">
          {author}, <Time at={time} />
        </p>
      </>
    ),
  },
];

export function CanariesPage() {
  const running = api.useQuery("get", "/api/v1/canaries", {
    params: { query: { state: "running", limit: MOST_RUNNING } },
  });
  const record = api.useQuery("get", "/api/v1/canaries", { params: { query: usePage() } });
  return (
    <Page
      title="Canaries"
      about="A canary gives a change to some of a service's agents, and compares them with the rest."
    >
      <Card title="Running">
        <Loaded query={running}>
          {(canaries) =>
            canaries.length === 0 ? (
              <Empty
                icon={Bird}
                title="No canary is running"
                action={<LinkButton to={links.changePolicy()}>Change a policy</LinkButton>}
              >
                Choose “A canary first” when you review a change.
              </Empty>
            ) : (
              <Table label="Running canaries" columns={COLUMNS} rows={canaries} keyOf={({ id }) => id} />
            )
          }
        </Loaded>
      </Card>
      <Card title="Ended">
        <PagedTable
          label="Ended canaries"
          only={({ state }) => state !== "running"}
          query={record}
          columns={COLUMNS}
          empty={<Empty icon={History} title="No ended canaries to show" />}
        />
      </Card>
    </Page>
  );
}
