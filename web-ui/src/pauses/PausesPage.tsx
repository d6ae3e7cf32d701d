import { History, Play } from "lucide-react";
import { Link, Outlet, useNavigate } from "react-router";
import { api } from "../api/client";
import type { PauseAct, PauseRecord } from "../api/schema";
import { links } from "../shell/links";
import { Card } from "../ui/Card";
import { Empty } from "../ui/Empty";
import { Loaded } from "../ui/Loaded";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { PagedTable } from "../ui/PagedTable";
import { usePage } from "../ui/Pager";
import { type Column, Table } from "../ui/Table";
import { Time } from "../ui/Time";
import { useParameter } from "../ui/useParameter";
import { NewPause } from "./PauseButton";
import { scopeOf, useActivePauses, useScopeDenial } from "./pauses";
import { ResumeButton } from "./ResumeButton";

function Act({ act }: { act: PauseAct }) {
  return (
    <>
      <p>{act.reason}</p>
      <p className="muted small">
        {act.author}, <Time at={act.time} />
      </p>
    </>
  );
}

function ScopeLink({ pause }: { pause: PauseRecord }) {
  const { caller, target } = pause;
  const service = caller ?? target;
  const to = caller && target ? links.route({ caller, target }) : service ? links.service(service) : links.services;
  return (
    <Link className="name" to={to}>
      {scopeOf(pause)}
    </Link>
  );
}

const STARTED: Column<PauseRecord>[] = [
  { name: "Retries for", cell: (pause) => <ScopeLink pause={pause} /> },
  { name: "Paused", cell: ({ paused }) => <Act act={paused} /> },
];

const IN_FORCE: Column<PauseRecord>[] = [
  ...STARTED,
  { name: "Expires", cell: ({ until }) => <Time at={until} /> },
  { name: "Actions", kind: "action", cell: (pause) => <ResumeButton pause={pause} /> },
];

const RECORD: Column<PauseRecord>[] = [
  ...STARTED,
  {
    name: "Ended",
    cell: ({ resumed, until }) =>
      resumed ? (
        <Act act={resumed} />
      ) : (
        <span className="muted">
          Expired, <Time at={until} />
        </span>
      ),
  },
];

export function PausesPage() {
  const record = api.useQuery("get", "/api/v1/pauses", { params: { query: { history: true, ...usePage() } } });
  return (
    <Page title="Pauses" about="A pause stops retries for a set time. It never touches first attempts.">
      <Outlet />
      <Card title="In force">
        <Loaded query={useActivePauses()}>
          {(pauses) =>
            pauses.length === 0 ? (
              <Empty icon={Play} title="Nothing is paused">
                Pause a route or a target from its page, or everything from the bar above.
              </Empty>
            ) : (
              <Table label="Pauses in force" columns={IN_FORCE} rows={pauses} keyOf={({ id }) => id} />
            )
          }
        </Loaded>
      </Card>
      <Card title="Ended">
        <PagedTable
          label="Ended pauses"
          only={({ active }) => !active}
          query={record}
          columns={RECORD}
          empty={<Empty icon={History} title="No ended pauses to show" />}
        />
      </Card>
    </Page>
  );
}

/** Where a notification's link leads: the form, filled in from the address. */
export function LinkedPause() {
  const caller = useParameter("caller")[0] || undefined;
  const target = useParameter("target")[0] || undefined;
  const scope = { caller, target };
  const denied = useScopeDenial(scope);
  const navigate = useNavigate();
  if (denied) {
    return (
      <Notice tone="neutral">
        You cannot pause retries for {scopeOf(scope)}. {denied}
      </Notice>
    );
  }
  return <NewPause scopes={[scope]} onClose={() => navigate(links.pauses, { replace: true })} />;
}
