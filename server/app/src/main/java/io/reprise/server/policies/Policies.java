package io.reprise.server.policies;

import io.quarkus.runtime.Startup;
import io.reprise.policy.Layer;
import io.reprise.server.pauses.Pauses;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Reach;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.resolve.Snapshots;
import io.reprise.snapshot.Declaration;
import io.reprise.snapshot.Snapshot;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The current catalog. Reads come from memory; saves take turns, and fire a {@link Reach} once they are committed. */
@ApplicationScoped
@Startup
public class Policies {
    private final CatalogStore store;
    private final Pauses pauses;
    private final Clock clock;
    private final Event<Reach> changed;
    private volatile Catalog catalog;

    /** Whether a commit failed, and so may or may not have reached the database. */
    private boolean inDoubt;

    Policies(CatalogStore store, Pauses pauses, Clock clock, Event<Reach> changed) {
        this.store = store;
        this.pauses = pauses;
        this.clock = clock;
        this.changed = changed;
        catalog = store.load();
    }

    public Catalog catalog() {
        return catalog;
    }

    /** What an agent is to be sent, given the layer and targets that its code declares. */
    public Snapshot snapshot(String service, @Nullable Layer declared, Collection<Declaration> targets) {
        return Snapshots.pick(catalog, service, declared, targets, pauses.active());
    }

    /** Saves edits as one revision, unless {@code guard}, which sees them laid over the latest catalog, throws. */
    synchronized Outcome save(List<Edit> edits, String author, String comment, Consumer<Proposal> guard) {
        if (inDoubt) {
            catalog = store.load();
            inDoubt = false;
            changed.fire(Reach.EVERYONE);
        }
        Catalog before = catalog;
        Proposal proposal = new Proposal(before, edits);
        guard.accept(proposal);
        if (proposal.changes().isEmpty()) {
            return new Outcome(before, new Saved(null, List.of()));
        }
        Revision revision = new Revision(before.revision() + 1, author, clock.instant(), comment);
        inDoubt = true;
        catalog = store.commit(proposal, revision);
        inDoubt = false;
        changed.fire(proposal.reach());
        return new Outcome(
                catalog,
                new Saved(
                        catalog.revision() == revision.number() ? Long.valueOf(revision.number()) : null,
                        proposal.changes().stream()
                                .map(change -> EntryChange.of(before, change))
                                .toList()));
    }

    /** Its catalog is the one that the save left, which later saves may already have replaced. */
    record Outcome(Catalog catalog, Saved saved) {}
}
