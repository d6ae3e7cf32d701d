package io.reprise.server.policies;

import io.reprise.server.api.ApiException;
import io.reprise.server.api.FieldError;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.Source;
import io.reprise.server.policy.change.Drift;
import io.reprise.server.policy.change.EntryDiff;
import io.reprise.server.policy.change.FieldChange;
import io.reprise.server.policy.change.FileChange;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.change.Provenances;
import io.reprise.server.policy.file.Document;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.plan.Plan;
import io.reprise.server.policy.plan.PlanId;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans and applies policy files. */
@ApplicationScoped
public class FileEditor {
    private final Policies policies;
    private final Editor editor;
    private final Plans plans;

    FileEditor(Policies policies, Editor editor, Plans plans) {
        this.policies = policies;
        this.editor = editor;
        this.plans = plans;
    }

    Plan plan(byte[] file, FileParameters asked) {
        Plans.Planning planner = plans.planner(asked.limit);
        Document document = editor.readable(Document.ofFile(file));
        FileChange change = new FileChange(policies.catalog(), document, asked.prune, asked.deletions);
        Proposal proposal = change.proposal();
        return planner.plan(
                proposal,
                refusals(document, change, proposal),
                Provenances.drift(proposal, asked.limit),
                change.kept());
    }

    /**
     * Saves a file as one revision.
     *
     * @param planId the plan that it must still match, if any
     * @param overwrite whether it may undo changes made outside files
     */
    Applied apply(
            byte[] file, FileParameters asked, @Nullable String planId, boolean overwrite, @Nullable String comment) {
        int limit = Plans.requireLimit(asked.limit);
        if (planId != null && !PlanId.isWellFormed(planId)) {
            throw ApiException.invalid("plan", "must be the id that a plan printed, such as 12-0123456789abcdef");
        }
        Document document = editor.readable(Document.ofFile(file));
        List<String> kept = new ArrayList<>();
        List<Drift> drift = new ArrayList<>();
        Policies.Outcome outcome = editor.save(Source.FILE, comment, catalog -> {
            FileChange change = new FileChange(catalog, document, asked.prune, asked.deletions);
            Proposal proposal = change.proposal();
            Editor.require(refusals(document, change, proposal));
            if (planId != null) {
                requireAsPlanned(planId, proposal);
            }
            kept.addAll(change.kept());
            drift.addAll(Provenances.drift(proposal, limit));
            if (!overwrite && !drift.isEmpty()) {
                throw undoing(drift, document);
            }
            return proposal;
        });
        Proposal saved = outcome.proposal();
        return new Applied(
                outcome.revision(),
                saved.changes().size(),
                saved.changes().stream()
                        .limit(limit)
                        .map(change -> EntryDiff.of(saved.before(), change, limit))
                        .toList(),
                drift.size(),
                drift.stream().limit(limit).toList(),
                kept.size(),
                kept.stream().limit(limit).toList());
    }

    /** What applying a file would save now. It is refused as the apply would be, and nothing is saved. */
    public Proposal check(byte[] file, boolean overwrite) {
        Document document = editor.readable(Document.ofFile(file));
        FileChange change = new FileChange(policies.catalog(), document, false, List.of());
        Proposal proposal = change.proposal();
        Editor.require(refusals(document, change, proposal));
        List<Drift> drift = Provenances.drift(proposal, Plans.USUAL_LIMIT);
        if (!overwrite && !drift.isEmpty()) {
            throw undoing(drift, document);
        }
        return proposal;
    }

    private List<Refusal> refusals(Document document, FileChange change, Proposal proposal) {
        return Stream.concat(change.refusals().stream(), document.locate(editor.refusals(proposal)).stream())
                .toList();
    }

    /** With nothing left to change it passes, so a job may repeat an apply whose answer it lost. */
    private static void requireAsPlanned(String planId, Proposal proposal) {
        if (proposal.changes().isEmpty() || PlanId.stillNames(planId, proposal)) {
            return;
        }
        List<FieldError> moved = new ArrayList<>();
        for (Edit edit : proposal.edits()) {
            Revision last = proposal.before().lastChange(edit.id());
            if (last != null && last.number() > PlanId.revisionOf(planId) && moved.size() < Refusal.MOST) {
                moved.add(new FieldError(edit.id().path(), null, "was changed after the plan, " + Editor.byWhom(last)));
            }
        }
        throw new ApiException(
                409,
                "stale-plan",
                "This would no longer do what plan " + planId + " showed: "
                        + (moved.isEmpty() ? "the file, its options or a receiver differs" : "its entries have moved")
                        + ". Plan again.",
                moved);
    }

    private static ApiException undoing(List<Drift> drift, Document document) {
        List<Refusal> refusals = new ArrayList<>();
        for (Drift each : drift) {
            String path = new EntryId(each.kind(), each.name()).path();
            String by = Editor.byWhom(each.author(), each.time(), each.revision(), each.comment());
            if (each.fields().isEmpty()) {
                refusals.add(new Refusal(path, null, "was changed " + by, false));
            }
            for (FieldChange field : each.fields()) {
                String cause = (field.before() == null ? "was removed " : "was set to " + field.before() + " ")
                        + by
                        + (field.after() == null ? "; this would remove it" : "; the file says " + field.after());
                refusals.add(new Refusal(path + "." + field.field(), null, cause, false));
            }
        }
        return new ApiException(
                409,
                "drift",
                "The file would undo changes made outside files. Bring it up to date, or pass --overwrite (overwrite=true).",
                Editor.errors(
                        document.locate(refusals.stream().limit(Refusal.MOST).toList())));
    }
}
