import { useEffect, useRef, useState } from "react";
import { Link, useNavigate } from "react-router";
import { api } from "../api/client";
import { statusOf } from "../api/problem";
import type { Applied, Plan } from "../api/schema";
import { useCanaryTerms } from "../canaries/useCanaryTerms";
import { PlanView } from "../plan/PlanView";
import { Rollout } from "../plan/Rollout";
import { useDenial } from "../session/session";
import { links } from "../shell/links";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Check } from "../ui/Check";
import { Field } from "../ui/Field";
import { count } from "../ui/format";
import { Loading } from "../ui/Loaded";
import { Notice } from "../ui/Notice";
import { carrying } from "./files";
import { Unreadable } from "./Unreadable";

export type PolicyFile = { text: string; prune?: boolean; delete?: string[] };

/** Plans a file when asked. Call `reset` when the file changes, so that what is on show is what would be applied. */
export function useFilePlan() {
  const [file, setFile] = useState<PolicyFile>();
  const planning = api.useMutation("post", "/api/v1/plan", { gcTime: 0 });
  return {
    file,
    planning,
    ask({ text, ...query }: PolicyFile) {
      setFile({ text, ...query });
      planning.mutate({ params: { query }, ...carrying(text) });
    },
    reset: () => setFile(undefined),
  };
}

/** The plan of a file, and the way to apply exactly that. */
export function FilePlan({ file, planning, ask }: ReturnType<typeof useFilePlan>) {
  const [comment, setComment] = useState("");
  const place = useRef<HTMLDivElement>(null);
  const answered = file && !planning.isPending;
  useEffect(() => {
    if (answered) place.current?.scrollIntoView({ block: "nearest" });
  }, [answered]);
  return (
    file && (
      <div ref={place}>
        {planning.isPending && <Loading />}
        {planning.isError && <Unreadable title="There is no plan." error={planning.error} />}
        {planning.data && (
          <Review file={file} plan={planning.data} comment={comment} onComment={setComment} onAgain={() => ask(file)} />
        )}
      </div>
    )
  );
}

type ReviewProps = { file: PolicyFile; plan: Plan; comment: string; onComment(text: string): void; onAgain(): void };

function Review({ file: { text, ...options }, plan, comment, onComment, onAgain }: ReviewProps) {
  const [overwrite, setOverwrite] = useState(false);
  const apply = api.useMutation("post", "/api/v1/apply", { gcTime: 0, onSuccess: () => onComment("") });
  const drifted = plan.totals.drift > 0;
  const navigate = useNavigate();
  const trial = api.useMutation("post", "/api/v1/canaries", {
    gcTime: 0,
    onSuccess: ({ id }) => navigate(links.canary(id)),
  });
  // A canary is of one service, deletes nothing, and cannot be held to the drift that was shown.
  const only =
    plan.totals.entries === 1 && !drifted && !options.prune && !options.delete?.length ? plan.entries[0] : undefined;
  const canary = useCanaryTerms(only, plan, trial.error);
  const denied =
    useDenial("editor") ??
    (plan.refusals.length > 0 ? "The plan says why this would be refused." : undefined) ??
    (drifted && !overwrite ? "Bring the file up to date, or choose to overwrite the drift." : undefined);
  if (apply.data) return <Done applied={apply.data} plan={plan} />;
  return (
    <Card title="Plan" about="Nothing is saved until you apply it.">
      <PlanView plan={plan} />
      <form
        className="stack narrow"
        onSubmit={(event) => {
          event.preventDefault();
          if (canary.chosen) trial.mutate({ params: { query: { ...canary.options, comment } }, ...carrying(text) });
          else
            apply.mutate({ params: { query: { ...options, plan: plan.id, overwrite, comment } }, ...carrying(text) });
        }}
      >
        {drifted && (
          <Check
            label="Overwrite the drift"
            hint="Undoes the changes listed under Drift, and no others."
            checked={overwrite}
            onChange={setOverwrite}
          />
        )}
        {canary.fields}
        <Field label="Comment" placeholder="Why? Kept with your name." value={comment} onChange={onComment} />
        {canary.chosen && canary.otherError != null && (
          <Unreadable title="No canary was started." error={canary.otherError} />
        )}
        {apply.isError && <Unreadable title="Nothing was applied." error={apply.error} />}
        <div className="row">
          <Button
            type="submit"
            look={overwrite ? "danger" : "primary"}
            denied={denied}
            busy={apply.isPending || trial.isPending || canary.impossible}
          >
            {canary.chosen ? "Start the canary" : "Apply"}
          </Button>
          {statusOf(apply.error) === 409 && <Button onClick={onAgain}>Plan again</Button>}
        </div>
      </form>
    </Card>
  );
}

function Done({ applied: { revision, changeCount, overwrittenCount }, plan }: { applied: Applied; plan: Plan }) {
  return (
    <Card title="Applied">
      <div role="status">
        <Notice tone="good">
          {changeCount === 0 ? "Nothing had to change" : `${count(changeCount, "entry", "entries")} changed`}
          {revision != null && (
            <>
              , in <Link to={links.revision(revision)}>revision {revision}</Link>
            </>
          )}
          .{overwrittenCount > 0 && ` It undid ${count(overwrittenCount, "change")} made outside files.`}
        </Notice>
      </div>
      {revision != null && <Rollout plan={plan} revision={revision} />}
    </Card>
  );
}
