import "./history.css";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, GitCompare } from "lucide-react";
import { Link } from "react-router";
import { api } from "../api/client";
import type { RevisionDetail } from "../api/schema";
import { ACTION_LOOKS, PlanView } from "../plan/PlanView";
import { Rollout } from "../plan/Rollout";
import { NotFound } from "../shell/DeadEnds";
import { links } from "../shell/links";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { CodeBlock } from "../ui/CodeBlock";
import { LinkButton } from "../ui/LinkButton";
import { Loaded } from "../ui/Loaded";
import { OffsetPager, useOffset } from "../ui/OffsetPager";
import { Page } from "../ui/Page";
import { Time } from "../ui/Time";
import { useWholeParameter } from "../ui/useWholeParameter";
import { RollbackButton } from "./RollbackButton";
import { diffQuery, SOURCE_LOOKS, useLatestRevision } from "./revisions";

export function RevisionPage() {
  const number = useWholeParameter("number");
  return number ? <RevisionFrame key={number} number={number} /> : <NotFound />;
}

function RevisionFrame({ number }: { number: number }) {
  const page = useOffset(10);
  const detail = api.useQuery(
    "get",
    "/api/v1/revisions/{number}",
    { params: { path: { number }, query: { offset: page.offset, limit: page.size } } },
    { refetchInterval: false, refetchOnWindowFocus: false, placeholderData: keepPreviousData },
  );
  const diff = useQuery(diffQuery(number - 1, number));
  const latest = useLatestRevision() ?? 0;
  const revision = detail.data?.revision;
  return (
    <Page
      title={`Revision ${number}`}
      above={[{ label: "History", to: links.history() }]}
      about={
        revision && (
          <>
            <Badge {...SOURCE_LOOKS[revision.source]} />
            <span>
              By {revision.author}, <Time at={revision.time} />
              {revision.comment && `: “${revision.comment}”`}
            </span>
          </>
        )
      }
      actions={
        revision && (
          <>
            {number > 1 && (
              <LinkButton icon={ChevronLeft} to={links.revision(number - 1)}>
                Older
              </LinkButton>
            )}
            {number < latest && (
              <>
                <LinkButton icon={ChevronRight} to={links.revision(number + 1)}>
                  Newer
                </LinkButton>
                <LinkButton icon={GitCompare} to={links.diff(number, latest)}>
                  Compare with today
                </LinkButton>
              </>
            )}
            <RollbackButton undo={number} changed={detail.data?.entries} />
          </>
        )
      }
    >
      <Loaded query={detail}>
        {(found) => (
          <>
            <Card title="What it changed" about="Agents and worst cases are those of today's fleet.">
              <Loaded query={diff}>
                {(plan) => (
                  <>
                    {number === latest && <Rollout plan={plan} revision={number} />}
                    <PlanView plan={plan} />
                  </>
                )}
              </Loaded>
            </Card>
            <Card title="Its entries" about="Each can be rolled back by itself.">
              <Entries detail={found} superseded={number < latest} />
              <OffsetPager {...page} total={found.total} />
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Entries({
  detail: {
    revision: { number },
    total,
    entries,
  },
  superseded,
}: {
  detail: RevisionDetail;
  superseded: boolean;
}) {
  return entries.map(({ kind, name, before, after }) => (
    <div key={`${kind} ${name}`} className="versions">
      <div className="row apart">
        <p className="row">
          <span className="muted">{kind}</span>
          <Link className="name" to={kind === "service" ? links.serviceHistory(name) : links.history({ kind, name })}>
            {name}
          </Link>
          <Badge {...ACTION_LOOKS[before == null ? "created" : after == null ? "deleted" : "updated"]} />
        </p>
        <div className="row">
          {superseded && after != null && <RollbackButton to={number} entry={{ kind, name }} />}
          {total > 1 && <RollbackButton undo={number} entry={{ kind, name }} />}
        </div>
      </div>
      <details open={total === 1}>
        <summary>As YAML</summary>
        <div className="columns">
          {before != null && <CodeBlock label="Before" code={before} />}
          {after != null && <CodeBlock label="After" code={after} />}
        </div>
      </details>
    </div>
  ));
}
