import "./history.css";
import { keepPreviousData } from "@tanstack/react-query";
import { GitCompare, History } from "lucide-react";
import { Link, useOutletContext } from "react-router";
import { api } from "../api/client";
import type { EntryChange, Kind, RevisionSummary } from "../api/schema";
import { type EntryId, REVISED_KINDS } from "../drafts/entries";
import { links } from "../shell/links";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { Choices } from "../ui/Choices";
import { Empty } from "../ui/Empty";
import { capitalised, number } from "../ui/format";
import { LinkButton } from "../ui/LinkButton";
import { Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { Pager, shownOf, usePage } from "../ui/Pager";
import { SearchBox } from "../ui/SearchBox";
import { type Column, Table } from "../ui/Table";
import { Time } from "../ui/Time";
import { useParameter, useSetParameters } from "../ui/useParameter";
import { RollbackButton } from "./RollbackButton";
import { SOURCE_LOOKS, useEntryFilter } from "./revisions";

const CHANGES_SHOWN = 3;

export function HistoryPage() {
  const { kind, entry } = useEntryFilter();
  const set = useSetParameters();
  return (
    <Page title="History" about="Every save is a revision. None is ever altered: a rollback is a new one.">
      <div className="row">
        <Choices
          label="Kind of entry"
          value={kind ?? ""}
          options={[["", "All"], ...REVISED_KINDS.map((each): [string, string] => [each, `${capitalised(each)}s`])]}
          onChange={(next) => set({ kind: next, name: "", before: "" })}
        />
        <SearchBox
          label={`Full ${kind ?? "service"} name`}
          value={entry?.name ?? ""}
          onChange={(name) => set({ kind: kind ?? "service", name, before: "" })}
        />
      </div>
      <Revisions kind={kind} entry={entry} />
    </Page>
  );
}

export function ServiceHistoryTab() {
  const name = useOutletContext<string>();
  return <Revisions kind="service" entry={{ kind: "service", name }} />;
}

function Revisions({ kind, entry }: { kind?: Kind; entry?: EntryId }) {
  const page = usePage();
  const query = api.useQuery(
    "get",
    "/api/v1/revisions",
    { params: { query: { kind, name: entry?.name.trim() || undefined, ...page } } },
    { placeholderData: keepPreviousData },
  );
  const [pick, setPick] = useParameter("pick");
  const picked = pick.match(/\d+/g)?.map(Number) ?? [];
  const toggle = (revision: number) =>
    setPick(
      (picked.includes(revision) ? picked.filter((each) => each !== revision) : [...picked, revision].slice(-2)).join(
        "-",
      ),
    );
  const newest = page.before ? undefined : query.data?.[0];

  const columns: Column<RevisionSummary>[] = [
    {
      name: "Revision",
      cell: ({ revision: { number, comment } }) => (
        <div className="picked">
          <input
            type="checkbox"
            aria-label={`Compare revision ${number}`}
            checked={picked.includes(number)}
            onChange={() => toggle(number)}
          />
          <Link className="name" to={links.revision(number)}>
            Revision {number}
          </Link>
          {comment && <p className="muted">{comment}</p>}
        </div>
      ),
    },
    { name: "Changed", cell: ({ changes }) => <Changed changes={changes} first={entry} /> },
    {
      name: "By",
      cell: ({ revision: { author, time, source } }) => (
        <>
          {author} <Badge {...SOURCE_LOOKS[source]} />
          <p className="muted small">
            <Time at={time} />
          </p>
        </>
      ),
    },
    {
      name: "Actions",
      kind: "action",
      cell: (row) => (
        <div className="row rollbacks">
          {entry && row !== newest && !row.changes.some((each) => is(each, entry) && each.action === "deleted") && (
            <RollbackButton to={row.revision.number} entry={entry} />
          )}
          <RollbackButton undo={row.revision.number} entry={entry} changed={row.changes} />
        </div>
      ),
    },
  ];
  return (
    <Card
      title={entry ? `Revisions of the ${entry.kind} ${entry.name}` : "Revisions"}
      about="Tick any two to compare them."
      actions={
        picked.length === 2 && (
          <LinkButton look="primary" icon={GitCompare} to={links.diff(Math.min(...picked), Math.max(...picked), entry)}>
            Compare {Math.min(...picked)} and {Math.max(...picked)}
          </LinkButton>
        )
      }
    >
      <Loaded query={query}>
        {(revisions) => (
          <>
            {revisions.length === 0 ? (
              <Empty icon={History} title={kind ? "No revision has changed this" : "Nothing has been saved yet"} />
            ) : (
              <Table
                label="Revisions"
                columns={columns}
                rows={shownOf(revisions)}
                keyOf={(row) => row.revision.number}
              />
            )}
            <Pager page={revisions.map(({ revision }) => ({ id: revision.number }))} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

const is = (change: EntryChange, entry?: EntryId) => change.kind === entry?.kind && change.name === entry.name;

function Changed({ changes, first }: { changes: EntryChange[]; first?: EntryId }) {
  const shown = changes.toSorted((a, b) => Number(is(b, first)) - Number(is(a, first))).slice(0, CHANGES_SHOWN);
  return (
    <>
      {shown.map(({ kind, name, action }) => (
        <p key={`${kind} ${name}`} className="small">
          <span className="muted">
            {action} {kind}
          </span>{" "}
          {name}
        </p>
      ))}
      {changes.length > shown.length && <p className="muted small">and {number(changes.length - shown.length)} more</p>}
    </>
  );
}
