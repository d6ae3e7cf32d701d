import { Check, Hourglass } from "lucide-react";
import { Link } from "react-router";
import { LiveAgentsBadge } from "../agents/Agents";
import { api, REFRESH } from "../api/client";
import type { Canary, CanaryAct } from "../api/schema";
import { FieldChanges } from "../plan/FieldChanges";
import { NotFound } from "../shell/DeadEnds";
import { links } from "../shell/links";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { count } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { Time } from "../ui/Time";
import { useWholeParameter } from "../ui/useWholeParameter";
import { Comparison } from "./Comparison";
import { EndingButtons } from "./Ending";
import { STATE_LOOKS } from "./looks";

export function CanaryPage() {
  const id = useWholeParameter("id");
  return id === undefined ? <NotFound /> : <CanaryFrame key={id} id={id} />;
}

function CanaryFrame({ id }: { id: number }) {
  const query = api.useQuery(
    "get",
    "/api/v1/canaries/{id}",
    { params: { path: { id } } },
    { refetchInterval: ({ state }) => (state.data?.ended ? false : REFRESH.chart) },
  );
  const canary = query.data;
  return (
    <Page
      title={canary ? `Canary ${id} of ${canary.service}` : `Canary ${id}`}
      above={[{ label: "Canaries", to: links.canaries }]}
      about={canary && <Standing canary={canary} />}
      actions={canary?.state === "running" && <EndingButtons canary={canary} />}
    >
      <Loaded query={query}>
        {(found) => (
          <>
            <Comparison canary={found} />
            <div className="columns">
              <Card title="The change" actions={<Link to={links.service(found.service)}>Open the service</Link>}>
                <FieldChanges fields={found.changes} />
              </Card>
              <Course canary={found} />
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Standing({ canary: { state, agents, service } }: { canary: Canary }) {
  const done = agents && agents.chosen > 0 && agents.holding === agents.chosen;
  return (
    <>
      <Badge {...STATE_LOOKS[state]} />
      {agents ? (
        <>
          <Badge
            tone={done ? "good" : "warning"}
            icon={done ? Check : Hourglass}
            label={`${agents.holding} of ${count(agents.chosen, "chosen agent")} acknowledged`}
          />
          <Badge label={`${count(agents.connected, "agent")} connected`} />
        </>
      ) : (
        <LiveAgentsBadge service={service} />
      )}
    </>
  );
}

function Course({ canary }: { canary: Canary }) {
  const { state, started, ended, revision, percent, period, autoRollback, promoteAt } = canary;
  return (
    <Card title="Its course" about={`${percent}% of the agents, compared every ${period}.`}>
      <Act what="Started" act={started} />
      {ended ? (
        <Act what={STATE_LOOKS[state].label} act={ended} />
      ) : (
        <p>
          If it is worse, it {autoRollback ? "rolls itself back" : "is left running"}.{" "}
          {promoteAt ? (
            <>
              From <Time at={promoteAt} />, it is promoted as soon as it is fine.
            </>
          ) : (
            "It is promoted only by hand."
          )}
        </p>
      )}
      {revision != null && <Link to={links.revision(revision)}>Revision {revision}</Link>}
    </Card>
  );
}

function Act({ what, act: { author, time, reason } }: { what: string; act: CanaryAct }) {
  return (
    <div>
      <p>
        <strong>{what}</strong> by {author}, <Time at={time} />
      </p>
      {reason && <p className="muted">{reason}</p>}
    </div>
  );
}
