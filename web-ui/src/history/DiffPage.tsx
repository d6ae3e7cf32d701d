import { useQuery } from "@tanstack/react-query";
import "./history.css";
import { ArrowLeftRight } from "lucide-react";
import { Link, useNavigate } from "react-router";
import type { EntryId } from "../drafts/entries";
import { PlanView } from "../plan/PlanView";
import { NotFound } from "../shell/DeadEnds";
import { links } from "../shell/links";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Field } from "../ui/Field";
import { LinkButton } from "../ui/LinkButton";
import { Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { useForm } from "../ui/useForm";
import { useWholeParameter } from "../ui/useWholeParameter";
import { RollbackButton } from "./RollbackButton";
import { diffQuery, useEntryFilter } from "./revisions";

export function DiffPage() {
  const from = useWholeParameter("from");
  const to = useWholeParameter("to");
  const { entry } = useEntryFilter();
  if (from === undefined || to === undefined) return <NotFound />;
  return <Diff key={`${from} ${to}`} from={from} to={to} entry={entry} />;
}

function Diff({ from, to, entry }: { from: number; to: number; entry?: EntryId }) {
  const { values, field } = useForm({ from: String(from), to: String(to) }, null);
  const navigate = useNavigate();
  return (
    <Page
      title={`From revision ${from} to ${to}`}
      above={[{ label: "History", to: links.history(entry) }]}
      about={
        entry ? (
          <span>
            Only the {entry.kind} {entry.name}. <Link to={links.diff(from, to)}>Show every entry</Link>
          </span>
        ) : (
          "Revision 0 is the time before the first."
        )
      }
      actions={entry && from > 0 && <RollbackButton to={from} entry={entry} />}
    >
      <form
        className="ends"
        onSubmit={(event) => {
          event.preventDefault();
          navigate(links.diff(Number(values.from), Number(values.to), entry));
        }}
      >
        <Field label="From revision" type="number" min={0} required {...field("from")} />
        <Field label="To revision" type="number" min={0} required {...field("to")} />
        <Button type="submit">Compare</Button>
        <LinkButton icon={ArrowLeftRight} to={links.diff(to, from, entry)}>
          Swap
        </LinkButton>
      </form>
      <Card title="What differs" about="Agents and worst cases are those of today's fleet.">
        <Loaded query={useQuery(diffQuery(from, to, entry))}>{(plan) => <PlanView plan={plan} />}</Loaded>
      </Card>
    </Page>
  );
}
