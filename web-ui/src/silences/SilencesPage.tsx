import { BellOff, BellRing, CalendarClock, History, Plus } from "lucide-react";
import { Outlet, useNavigate } from "react-router";
import { useOpenAlerts } from "../alerts/alerts";
import { api } from "../api/client";
import type { Silence } from "../api/schema";
import { useDenial } from "../session/session";
import { links } from "../shell/links";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { DialogButton } from "../ui/DialogButton";
import { Empty } from "../ui/Empty";
import { Loaded } from "../ui/Loaded";
import { Notice } from "../ui/Notice";
import { OffsetPager, useOffset } from "../ui/OffsetPager";
import { Page } from "../ui/Page";
import { PagedTable } from "../ui/PagedTable";
import { usePage } from "../ui/Pager";
import { type Column, Table } from "../ui/Table";
import { Time } from "../ui/Time";
import { useParameter } from "../ui/useParameter";
import { NewSilence } from "./NewSilence";
import { EndSilenceButton } from "./SilenceButton";
import { covers, silencedBy, useSilences } from "./silences";

const PER_PAGE = 25;

function State({ silence: { state, endedBy } }: { silence: Silence }) {
  if (state === "active") return <Badge tone="info" icon={BellOff} label="In force" />;
  if (state === "scheduled") return <Badge icon={CalendarClock} label="Scheduled" />;
  return <span className="muted">{endedBy ? `Ended by ${endedBy}` : "Expired"}</span>;
}

const COLUMNS: Column<Silence>[] = [
  { name: "Covers", cell: (silence) => <strong>{silencedBy(silence)}</strong> },
  {
    name: "Why",
    cell: ({ comment, author }) => (
      <>
        <p>{comment}</p>
        <p className="muted small">{author}</p>
      </>
    ),
  },
  { name: "State", cell: (silence) => <State silence={silence} /> },
  { name: "From", cell: ({ startsAt }) => <Time at={startsAt} /> },
  { name: "Until", cell: ({ endsAt }) => <Time at={endsAt} /> },
];

export function SilencesPage() {
  return (
    <Page
      title="Silences"
      about="A silence stops notifications for a set time. Alerts still fire and show."
      actions={
        <DialogButton
          look="primary"
          icon={Plus}
          denied={useDenial("editor")}
          dialog={(close) => <NewSilence matchers={{}} onClose={close} />}
        >
          New silence
        </DialogButton>
      }
    >
      <Outlet />
      <Current />
      <Record />
    </Page>
  );
}

function Current() {
  const alerts = useOpenAlerts().data;
  const pager = useOffset(PER_PAGE);
  const columns: Column<Silence>[] = [
    ...COLUMNS,
    { name: "Open alerts", kind: "number", cell: (silence) => alerts?.filter((each) => covers(silence, each)).length },
    { name: "Actions", kind: "action", cell: (silence) => <EndSilenceButton silence={silence} /> },
  ];
  return (
    <Card title="In force and scheduled">
      <Loaded query={useSilences()}>
        {(silences) =>
          silences.length === 0 ? (
            <Empty icon={BellRing} title="Nothing is silenced">
              Silence an incident or a route from its page, or schedule one here for planned work.
            </Empty>
          ) : (
            <>
              <Table
                label="Silences in force and scheduled"
                columns={columns}
                rows={silences.slice(pager.offset, pager.offset + pager.size)}
                keyOf={({ id }) => id}
              />
              <OffsetPager {...pager} total={silences.length} />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}

function Record() {
  const query = api.useQuery("get", "/api/v1/silences", { params: { query: { history: true, ...usePage() } } });
  return (
    <Card title="Ended">
      <PagedTable
        label="Ended silences"
        query={query}
        columns={COLUMNS}
        only={({ state }) => state === "ended"}
        empty={<Empty icon={History} title="No ended silences to show" />}
      />
    </Card>
  );
}

/** Where a notification's link leads: the form, filled in from the address. */
export function LinkedSilence() {
  const [rule] = useParameter("rule");
  const [caller] = useParameter("caller");
  const [target] = useParameter("target");
  const matchers = { rule, caller, target };
  const denied = useDenial("editor");
  const navigate = useNavigate();
  if (denied) {
    return (
      <Notice tone="neutral">
        You cannot silence {silencedBy(matchers)}. {denied}
      </Notice>
    );
  }
  return (
    <NewSilence
      key={JSON.stringify(matchers)}
      matchers={matchers}
      onClose={() => navigate(links.silences, { replace: true })}
    />
  );
}
