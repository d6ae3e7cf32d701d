package io.reprise.server.policies;

import static java.util.Objects.requireNonNull;

import io.quarkus.panache.common.Sort;
import io.reprise.server.api.ApiException;
import io.reprise.server.api.Where;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.change.EntryChange;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads past revisions. Revision 0 is the empty catalog before the first. */
@ApplicationScoped
public class RevisionLog {

    public Revision get(long number) {
        return RevisionRow.<RevisionRow>findByIdOptional(number)
                .orElseThrow(() -> ApiException.notFound("There is no revision " + number + "."))
                .toRevision();
    }

    /** Newest first. Given a kind, those that changed an entry of it, or one of {@code names} if there are any. */
    public List<RevisionSummary> list(
            @Nullable Kind kind,
            List<String> names,
            @Nullable Instant from,
            @Nullable Instant to,
            @Nullable Long before,
            int limit) {
        Where where =
                new Where().and("id < ?", before).and("createdAt >= ?", from).and("createdAt < ?", to);
        if (kind != null && names.isEmpty()) {
            where.and("id in (select e.revision from EntryRow e where e.kind = ?)", kind);
        } else if (kind != null) {
            where.and("id in (select e.revision from EntryRow e where e.kind = ? and e.name in ?)", kind, names);
        }
        List<RevisionRow> rows = RevisionRow.<RevisionRow>find(where.query(), Sort.descending("id"), where.values())
                .page(0, limit)
                .list();
        Map<Long, List<EntryChange>> changes = new HashMap<>();
        rows.forEach(row -> changes.put(row.id, new ArrayList<>()));
        EntryRow.getEntityManager()
                .createQuery(
                        "select revision, kind, name, action from EntryRow where revision in ?1 order by id",
                        Changed.class)
                .setParameter(1, changes.keySet())
                .getResultList()
                .forEach(each -> requireNonNull(changes.get(each.revision))
                        .add(new EntryChange(each.kind, each.name, each.action)));
        return rows.stream()
                .map(row -> new RevisionSummary(row.toRevision(), requireNonNull(changes.get(row.id))))
                .toList();
    }

    /** The entries that any revision after {@code from}, up to and including {@code to}, changed. */
    public List<EntryId> changedBetween(long from, long to) {
        return EntryRow.getEntityManager()
                .createQuery(
                        "select distinct kind, name from EntryRow where revision > ?1 and revision <= ?2"
                                + " order by kind, name",
                        EntryId.class)
                .setParameter(1, from)
                .setParameter(2, to)
                .getResultList();
    }

    /** An entry as it stood once a revision was saved; null if it did not exist then. */
    public @Nullable Entry entryAt(EntryId id, long revision) {
        List<EntryRow> rows = EntryRow.getEntityManager()
                .createQuery("""
                        from EntryRow where kind = ?1 and name = ?2 and revision =
                        (select max(p.revision) from EntryRow p where p.kind = ?1 and p.name = ?2 and p.revision <= ?3)
                        """, EntryRow.class)
                .setParameter(1, id.kind())
                .setParameter(2, id.name())
                .setParameter(3, revision)
                .getResultList();
        return rows.isEmpty() ? null : rows.get(0).entry();
    }

    /** The revisions that changed an entry after a given one, newest first. */
    public List<Revision> changesAfter(EntryId id, long revision, int limit) {
        return RevisionRow.<RevisionRow>find(
                        "id in (select e.revision from EntryRow e where e.kind = ?1 and e.name = ?2 and e.revision > ?3)",
                        Sort.descending("id"),
                        id.kind(),
                        id.name(),
                        revision)
                .page(0, limit)
                .list()
                .stream()
                .map(RevisionRow::toRevision)
                .toList();
    }

    record Changed(long revision, Kind kind, String name, EntryChange.Action action) {}

    public record RevisionSummary(Revision revision, List<EntryChange> changes) {}
}
