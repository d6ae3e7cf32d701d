package io.reprise.server.revisions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.reprise.server.access.Changes;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import io.reprise.server.api.FieldError;
import io.reprise.server.policies.Editor;
import io.reprise.server.policies.Policies;
import io.reprise.server.policies.RevisionLog;
import io.reprise.server.policies.Saved;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.Source;
import io.reprise.server.policy.change.EntryChange;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.plan.Plan;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A rollback is an ordinary save of entries as they once were. */
@Path("/api/v1/rollback")
@Consumes(MediaType.APPLICATION_JSON)
public class RollbackResource {
    private final RevisionLog log;
    private final Policies policies;
    private final Editor editor;

    RollbackResource(RevisionLog log, Policies policies, Editor editor) {
        this.log = log;
        this.policies = policies;
        this.editor = editor;
    }

    /** Saves nothing. */
    @POST
    @Path("plan")
    @Requires(Role.VIEWER)
    public RollbackPlan planRollback(Rollback request) {
        Destination destination = destinationOf(request);
        Catalog catalog = policies.catalog();
        return new RollbackPlan(
                editor.plan(destination.edits),
                discardedBy(new Proposal(catalog, destination.edits), destination),
                catalog.revision());
    }

    @POST
    @Requires(Role.EDITOR)
    @Changes(Changes.Scope.SERVICES)
    public RolledBack rollBack(Rollback request) {
        Destination destination = destinationOf(request);
        List<LaterChange> discarded = new ArrayList<>();
        Saved saved = editor.save(destination.edits, Source.ROLLBACK, destination.comment, proposal -> {
            requireSeen(proposal, requireNonNullElse(request.seen(), destination.understood));
            discarded.addAll(discardedBy(proposal, destination));
        });
        return new RolledBack(saved.revision(), saved.changes(), discarded);
    }

    private Destination destinationOf(Rollback request) {
        EntryId only = EntryFilter.of(request.kind(), request.name());
        String why = ApiException.requireComment(request.comment());
        Long undo = request.undo();
        Long to = request.to();
        if (undo != null && to == null) {
            List<EntryId> changed = log.changedBetween(log.get(undo).number() - 1, undo);
            if (only != null && !changed.contains(only)) {
                throw ApiException.invalid("name", "revision " + undo + " did not change the " + only);
            }
            return new Destination(
                    editsTo(undo - 1, only == null ? changed : List.of(only)),
                    undo,
                    undo,
                    why.isEmpty() ? "Undid revision " + undo : why);
        }
        if (undo != null || to == null) {
            throw ApiException.invalid("undo", "send either 'undo' or 'to'");
        }
        if (only == null) {
            throw ApiException.invalid("name", "is required: one entry at a time is returned to a revision");
        }
        List<Edit> edits = editsTo(log.get(to).number(), List.of(only));
        if (edits.get(0).entry() == null) {
            throw ApiException.invalid("to", "the " + only + " did not exist in revision " + to);
        }
        return new Destination(edits, to, Long.MAX_VALUE, why.isEmpty() ? "Returned to revision " + to : why);
    }

    private List<Edit> editsTo(long revision, List<EntryId> entries) {
        Map<EntryId, Entry> then = log.entriesAt(Set.copyOf(entries), revision);
        return entries.stream().map(id -> new Edit(id, then.get(id))).toList();
    }

    /** An entry that later revisions left as they found it loses nothing, so changes can be undone one after another. */
    private List<EntryId> changedSince(Proposal proposal, long revision) {
        List<EntryId> touched = proposal.changes().stream()
                .map(Edit::id)
                .filter(id -> {
                    Revision last = proposal.before().lastChange(id);
                    return last != null && last.number() > revision;
                })
                .toList();
        return editsTo(revision, touched).stream()
                .filter(then -> !Objects.equals(proposal.before().get(then.id()), then.entry()))
                .map(Edit::id)
                .toList();
    }

    private List<LaterChange> discardedBy(Proposal proposal, Destination destination) {
        return changedSince(proposal, destination.named).stream()
                .flatMap(id -> log.changesAfter(id, destination.named, Refusal.MOST).stream()
                        .map(revision -> new LaterChange(id.kind(), id.name(), revision)))
                .limit(Refusal.MOST)
                .toList();
    }

    private void requireSeen(Proposal proposal, long seen) {
        List<FieldError> unseen = changedSince(proposal, seen).stream()
                .limit(Refusal.MOST)
                .map(id -> new FieldError(
                        id.path(),
                        null,
                        "was changed again "
                                + Editor.byWhom(requireNonNull(proposal.before().lastChange(id)))))
                .toList();
        if (!unseen.isEmpty()) {
            throw new ApiException(
                    409,
                    "later-changes",
                    "This would also discard later changes. Plan the rollback to see them, and then overwrite them"
                            + " or leave their entries out.",
                    unseen);
        }
    }

    /**
     * @param named the revision that the request names
     * @param understood the latest revision whose loss the request itself implies
     */
    private record Destination(List<Edit> edits, long named, long understood, String comment) {}

    /**
     * Either undoes a revision, for all its entries or the one named, or returns the named entry to a revision.
     *
     * @param seen changes up to this revision may be discarded, and no later ones; a plan gives it
     */
    public record Rollback(
            @Nullable Long undo,
            @Nullable Long to,
            @Nullable Kind kind,
            @Nullable String name,
            @Nullable Long seen,
            @Nullable String comment) {}

    /** Send {@code seen} with the rollback to accept the loss of what is {@code discarded}. */
    public record RollbackPlan(Plan plan, List<LaterChange> discarded, long seen) {}

    /** Its revision is null if everything was already as asked. */
    public record RolledBack(@Nullable Long revision, List<EntryChange> changes, List<LaterChange> discarded) {}

    /** A change, after the revision named, that a rollback loses. */
    public record LaterChange(Kind kind, String name, Revision revision) {}
}
