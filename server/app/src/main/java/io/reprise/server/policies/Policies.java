package io.reprise.server.policies;

import io.quarkus.runtime.Startup;
import io.reprise.policy.Layer;
import io.reprise.server.cluster.SharedState;
import io.reprise.server.cluster.Topic;
import io.reprise.server.pauses.Pauses;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Provenance;
import io.reprise.server.policy.Reach;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.Source;
import io.reprise.server.policy.change.EntryChange;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.change.Provenances;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.resolve.Snapshots;
import io.reprise.snapshot.Declaration;
import io.reprise.snapshot.Snapshot;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import java.time.Clock;
import java.util.Collection;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The current catalog. Reads come from memory; saves take turns on all nodes, and fire a {@link Reach} once they are committed. */
@ApplicationScoped
@Startup
public class Policies {
    private final CatalogStore store;
    private final SharedState shared;
    private final Pauses pauses;
    private final Clock clock;
    private final Event<Reach> changed;
    private volatile Catalog catalog = Catalog.EMPTY;

    Policies(CatalogStore store, Pauses pauses, Clock clock, Event<Reach> changed, SharedState shared) {
        this.shared = shared;
        this.store = store;
        this.pauses = pauses;
        this.clock = clock;
        this.changed = changed;
        shared.follow(Topic.POLICIES, this::read);
    }

    private void read(boolean afresh) {
        Catalog before = afresh ? Catalog.EMPTY : catalog;
        CatalogStore.Loaded loaded = store.loadAfter(before);
        catalog = loaded.catalog();
        changed.fire(afresh ? Reach.EVERYONE : Reach.between(before, loaded.catalog(), loaded.changed()));
    }

    public Catalog catalog() {
        return catalog;
    }

    /** What an agent is to be sent, given the layer and targets that its code declares. */
    public Snapshot snapshot(Catalog from, String service, @Nullable Layer declared, Collection<Declaration> targets) {
        return Snapshots.pick(from, service, declared, targets, pauses.active());
    }

    /** Saves what {@code propose} makes of the latest catalog as one revision, unless it throws. */
    Outcome save(Author author, Source source, String comment, Function<Catalog, Proposal> propose) {
        return shared.change(Topic.POLICIES, () -> store(author, source, comment, propose), outcome -> {
            catalog = outcome.catalog();
            changed.fire(outcome.proposal().reach());
        });
    }

    private Outcome store(Author author, Source source, String comment, Function<Catalog, Proposal> propose) {
        Catalog before = catalog;
        Proposal proposal = propose.apply(before);
        Revision revision = new Revision(before.revision() + 1, author.name(), clock.instant(), comment, source);
        Map<EntryId, Provenance> provenances = Provenances.after(proposal, revision, author.admin());
        // A file may name another team's service as it stands, but cannot catch up with a fix on that team's behalf.
        provenances.keySet().removeIf(author.owns().negate());
        if (proposal.changes().isEmpty() && provenances.isEmpty()) {
            return new Outcome(proposal, before);
        }
        return new Outcome(proposal, store.commit(proposal, revision, provenances));
    }

    /** Its catalog is the one that the save left, which later saves may already have replaced. */
    record Outcome(Proposal proposal, Catalog catalog) {
        /** Null if it made none. */
        @Nullable
        Long revision() {
            return catalog.revision() > proposal.before().revision() ? Long.valueOf(catalog.revision()) : null;
        }

        Saved saved() {
            return new Saved(
                    revision(),
                    proposal.changes().stream()
                            .map(change -> EntryChange.of(proposal.before(), change))
                            .toList());
        }
    }
}
