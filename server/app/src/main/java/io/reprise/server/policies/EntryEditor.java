package io.reprise.server.policies;

import io.reprise.server.api.ApiException;
import io.reprise.server.api.FieldError;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.Source;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.change.SectionPreview;
import io.reprise.server.policy.file.Document;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.plan.Plan;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Tries, saves and deletes one entry at a time, as the web UI does. */
@ApplicationScoped
public class EntryEditor {
    private final Policies policies;
    private final Editor editor;
    private final Plans plans;
    private final Declarations declarations;
    private final Clock clock;

    EntryEditor(Policies policies, Editor editor, Plans plans, Declarations declarations, Clock clock) {
        this.policies = policies;
        this.editor = editor;
        this.plans = plans;
        this.declarations = declarations;
        this.clock = clock;
    }

    /** Returns the catalog with the entry in it. */
    Catalog put(EntryId id, byte[] body, SaveParameters save) {
        Document document = editor.readable(Document.ofEntry(id, body));
        return editor.save(Source.EDIT, save.comment, catalog -> permitted(catalog, id, document, save.revision))
                .catalog();
    }

    /** What {@link #put} would save now. It is refused as the save would be, and nothing is saved. */
    public Proposal check(EntryId id, byte[] body, long revision) {
        return permitted(policies.catalog(), id, editor.readable(Document.ofEntry(id, body)), revision);
    }

    private Proposal permitted(Catalog catalog, EntryId id, Document document, long revision) {
        Proposal proposal = new Proposal(catalog, document.edits());
        requireCurrent(proposal, id, revision);
        Editor.require(document.locate(editor.refusals(proposal)));
        return proposal;
    }

    void delete(EntryId id, SaveParameters save) {
        editor.save(List.of(new Edit(id, null)), Source.EDIT, save.comment, proposal -> {
            if (proposal.changes().isEmpty()) {
                throw notStored(id);
            }
            requireCurrent(proposal, id, save.revision);
        });
    }

    Plan plan(EntryId id, byte[] body, int limit) {
        Document document = editor.readable(Document.ofEntry(id, body));
        Proposal proposal = new Proposal(policies.catalog(), document.edits());
        return plans.planner(limit).plan(proposal, document.locate(editor.refusals(proposal)), List.of(), List.of());
    }

    Plan planDeletion(EntryId id, int limit) {
        Proposal proposal = new Proposal(policies.catalog(), List.of(new Edit(id, null)));
        if (proposal.changes().isEmpty()) {
            throw notStored(id);
        }
        return plans.planner(limit).plan(proposal, editor.refusals(proposal), List.of(), List.of());
    }

    /** Tries a service's entry, a template or a layer without saving it. */
    Preview preview(EntryId id, byte[] body) {
        Document document = Document.ofEntry(id, body);
        Proposal proposal = new Proposal(policies.catalog(), document.edits());
        Catalog draft = proposal.after();
        return new Preview(
                errors(document, proposal),
                switch (id.kind()) {
                    case TEMPLATE -> Map.of("", SectionPreview.ofTemplate(draft, id.name(), clock.instant()));
                    case LAYER -> SectionPreview.ofLayer(draft, id.name(), clock.instant());
                    default -> SectionPreview.of(draft, id.name(), declarations, clock.instant());
                });
    }

    /** What a draft would be refused for, whether or not all of it can be read. */
    List<FieldError> errors(Document document) {
        return errors(document, new Proposal(policies.catalog(), document.edits()));
    }

    private List<FieldError> errors(Document document, Proposal proposal) {
        Map<String, Refusal> byField = new LinkedHashMap<>();
        Stream.concat(document.refusals().stream(), document.locate(editor.refusals(proposal)).stream())
                .forEach(refusal -> byField.putIfAbsent(refusal.field(), refusal));
        return Editor.errors(byField.values());
    }

    static ApiException notStored(EntryId id) {
        return ApiException.notFound("No " + id + " is stored.");
    }

    /** A save that changes nothing passes whatever its revision, so a client may repeat one whose answer it lost. */
    private static void requireCurrent(Proposal proposal, EntryId id, long revision) {
        Revision last = proposal.before().lastChange(id);
        boolean exists = proposal.before().get(id) != null;
        if (last == null || proposal.changes().isEmpty() || revision == last.number() || (revision == 0 && !exists)) {
            return;
        }
        throw new ApiException(
                409,
                "stale-entry",
                "The " + id + " was " + (exists ? "changed " : "deleted ") + Editor.byWhom(last)
                        + ". Read it again, and save with revision=" + last.number() + ".");
    }
}
