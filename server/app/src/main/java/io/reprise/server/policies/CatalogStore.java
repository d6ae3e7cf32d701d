package io.reprise.server.policies;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Provenance;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.change.EntryChange;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.Receiver;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Keeps the catalog in the database. The current state of an entry is its latest row. */
@ApplicationScoped
@Transactional
class CatalogStore {
    private final ChangeAudit audit;

    CatalogStore(ChangeAudit audit) {
        this.audit = audit;
    }

    record Loaded(Catalog catalog, List<EntryId> changed) {}

    Catalog load() {
        return loadAfter(Catalog.EMPTY).catalog();
    }

    /** Reads only what has changed since an earlier catalog, and the receivers. */
    Loaded loadAfter(Catalog held) {
        List<Object[]> latest = EntryRow.getEntityManager()
                .createQuery("""
                        select e, r from EntryRow e join RevisionRow r on r.id = e.revision
                        where e.revision > ?1
                        and e.id in (select max(id) from EntryRow where revision > ?1 group by kind, name)
                        """, Object[].class)
                .setParameter(1, held.revision())
                .getResultList();
        Catalog catalog = held;
        List<EntryId> changed = new ArrayList<>();
        for (Object[] pair : latest) {
            EntryRow row = (EntryRow) pair[0];
            changed.add(row.entryId());
            catalog = catalog.with(row.entryId(), row.entry())
                    .changedIn(row.entryId(), ((RevisionRow) pair[1]).toRevision());
        }
        for (String name : held.all(Kind.RECEIVER).keySet()) {
            catalog = catalog.with(new EntryId(Kind.RECEIVER, name), null);
        }
        for (ReceiverRow row : ReceiverRow.<ReceiverRow>listAll()) {
            catalog = catalog.with(new EntryId(Kind.RECEIVER, row.name), row.toReceiver());
        }
        for (ProvenanceRow row : ProvenanceRow.<ProvenanceRow>list("revision >= ?1", held.revision())) {
            catalog = catalog.withProvenance(row.entryId(), row.provenance());
        }
        return new Loaded(catalog, changed);
    }

    /**
     * Stores a proposal in one transaction. Receivers stay outside revisions, so if nothing else changes the revision is
     * not used.
     *
     * @return the catalog as now stored
     */
    Catalog commit(Proposal proposal, Revision revision, Map<EntryId, Provenance> provenances) {
        audit.record(proposal, revision);
        Catalog catalog = proposal.after();
        boolean revises =
                proposal.changes().stream().anyMatch(change -> change.id().kind() != Kind.RECEIVER);
        long latest = revises ? revision.number() : proposal.before().revision();
        for (Map.Entry<EntryId, Provenance> each : provenances.entrySet()) {
            ProvenanceRow.getEntityManager().merge(ProvenanceRow.of(each.getKey(), each.getValue(), latest));
            catalog = catalog.withProvenance(each.getKey(), each.getValue());
        }
        if (revises) {
            RevisionRow.of(revision).persistAndFlush();
        }
        for (Edit change : proposal.changes()) {
            EntryId id = change.id();
            if (id.kind() != Kind.RECEIVER) {
                EntryRow.of(revision.number(), EntryChange.of(proposal.before(), change), change.entry())
                        .persist();
                catalog = catalog.changedIn(id, revision);
            } else if (change.entry() instanceof Receiver receiver) {
                ReceiverRow.getEntityManager().merge(ReceiverRow.of(id.name(), receiver));
            } else {
                ReceiverRow.deleteById(id.name());
            }
        }
        return catalog;
    }
}
