package io.reprise.server.policies;

import static java.util.Objects.requireNonNullElse;

import io.reprise.server.access.Caller;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import io.reprise.server.api.FieldError;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.change.Reasons;
import io.reprise.server.policy.change.SectionPreview;
import io.reprise.server.policy.file.Document;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Saves what the current request asks for, or refuses it in the API's terms. */
@ApplicationScoped
class Editor {
    private final Policies policies;
    private final Declarations declarations;
    private final Caller caller;
    private final Clock clock;

    Editor(Policies policies, Declarations declarations, Caller caller, Clock clock) {
        this.policies = policies;
        this.declarations = declarations;
        this.caller = caller;
        this.clock = clock;
    }

    Saved apply(byte[] file, @Nullable String comment) {
        Document document = readable(Document.ofFile(file));
        return save(document.edits(), comment, proposal -> refuseIfAny(document.locate(refusals(proposal))))
                .saved();
    }

    /** Returns the catalog with the entry in it. */
    Catalog put(EntryId id, byte[] body, SaveParameters save) {
        Document document = readable(Document.ofEntry(id, body));
        return save(document.edits(), save.comment, proposal -> {
                    requireCurrent(proposal, id, save.revision);
                    refuseIfAny(document.locate(refusals(proposal)));
                })
                .catalog();
    }

    void delete(EntryId id, SaveParameters save) {
        save(List.of(new Edit(id, null)), save.comment, proposal -> {
            if (proposal.changes().isEmpty()) {
                throw notStored(id);
            }
            requireCurrent(proposal, id, save.revision);
            refuseIfAny(refusals(proposal));
        });
    }

    /** Tries a service's entry without saving it. */
    ServicePreview preview(String service, byte[] body) {
        Document document = Document.ofEntry(new EntryId(Kind.SERVICE, service), body);
        Proposal proposal = new Proposal(policies.catalog(), document.edits());
        Map<String, Refusal> byField = new LinkedHashMap<>();
        Stream.concat(document.refusals().stream(), document.locate(refusals(proposal)).stream())
                .forEach(refusal -> byField.putIfAbsent(refusal.field(), refusal));
        return new ServicePreview(
                errors(byField.values()), SectionPreview.of(proposal.after(), service, declarations, clock.instant()));
    }

    static ApiException notStored(EntryId id) {
        return ApiException.notFound("No " + id + " is stored.");
    }

    private Policies.Outcome save(List<Edit> edits, @Nullable String comment, Consumer<Proposal> guard) {
        String text = requireNonNullElse(comment, "").strip();
        String problem = text.isEmpty() ? null : Reasons.problem(text);
        if (problem != null) {
            throw ApiException.invalid("comment", problem);
        }
        return policies.save(edits, caller.name(), text, guard);
    }

    private List<Refusal> refusals(Proposal proposal) {
        return proposal.refusals(caller.role().includes(Role.ADMIN), declarations, clock.instant());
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
                "The " + id + " was " + (exists ? "changed" : "deleted") + " by " + last.author()
                        + " at " + last.time() + " in revision " + last.number()
                        + (last.comment().isEmpty() ? "" : " (" + last.comment() + ")")
                        + ". Read it again, and save with revision=" + last.number() + ".");
    }

    private static Document readable(Document document) {
        refuseIfAny(document.refusals());
        return document;
    }

    private static void refuseIfAny(List<Refusal> refusals) {
        if (refusals.isEmpty()) {
            return;
        }
        ApiException invalid = ApiException.invalid(errors(refusals));
        if (refusals.stream().anyMatch(Refusal::needsAdmin)) {
            throw new ApiException(
                    403,
                    "forbidden",
                    invalid.problem().detail(),
                    invalid.problem().errors());
        }
        throw invalid;
    }

    private static List<FieldError> errors(Collection<Refusal> refusals) {
        return refusals.stream()
                .map(each -> new FieldError(each.field(), each.line(), each.cause()))
                .toList();
    }
}
