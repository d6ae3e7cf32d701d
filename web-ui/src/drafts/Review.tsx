import { useQuery } from "@tanstack/react-query";
import type { ServiceEntry } from "../api/schema";
import { useCanaryTerms } from "../canaries/useCanaryTerms";
import { ASKED_ONCE, PlanDialog } from "../plan/PlanDialog";
import { Notice } from "../ui/Notice";
import { TheirChange } from "./Bars";
import { planOf } from "./entries";
import type { Draft } from "./useDraft";

/** A draft's plan, from which it is applied or tried as a canary. */
export function Review({ draft }: { draft: Draft }) {
  const { id, entry, base, sending } = draft;
  const plan = useQuery({
    queryKey: ["draft plan", id, base.revision, entry],
    queryFn: async () => {
      const planned = await planOf(id, entry);
      // If someone has saved, this plan would undo their change. Catching up makes a new draft, which is planned afresh.
      await draft.catchUp();
      return planned;
    },
    ...ASKED_ONCE,
  });
  const canary = useCanaryTerms(id, plan.data, sending.error);
  return (
    <PlanDialog
      title={`Review the change to ${id.name}`}
      plan={plan}
      submit={canary.chosen ? "Start the canary" : "Apply"}
      busy={sending.isPending || canary.impossible}
      error={canary.otherError}
      notices={
        <>
          <TheirChange draft={draft} />
          {base.fileManaged && (
            <Notice tone="info">
              A file manages this entry. Make the same change there, or the file's next apply will be refused as drift.
            </Notice>
          )}
        </>
      }
      onSubmit={(comment) => {
        if (canary.chosen) {
          sending.mutate(async (revision) => ({
            canary: await canary.start(entry as ServiceEntry, revision, comment),
          }));
        } else if (plan.data) {
          sending.mutate(draft.saveWith(plan.data, comment));
        }
      }}
      onClose={draft.closeReview}
    >
      {canary.fields}
    </PlanDialog>
  );
}
