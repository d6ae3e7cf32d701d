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
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads past revisions. Revision 0 is the empty catalog before the first. */
@ApplicationScoped
public class RevisionLog {
    private static final int NAMES_A_QUERY = 1000;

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
        return entriesAt(Set.of(id), revision).get(id);
    }

    /** Many entries as they stood once a revision was saved, in few queries. Those that did not exist are left out. */
    public Map<EntryId, Entry> entriesAt(Set<EntryId> ids, long revision) {
        List<String> names = ids.stream().map(EntryId::name).distinct().toList();
        Map<EntryId, Entry> entries = new ConcurrentHashMap<>();
        for (int first = 0; first < names.size(); first += NAMES_A_QUERY) {
            List<EntryRow> rows = EntryRow.getEntityManager()
                    .createQuery("""
                            select e from EntryRow e join
                            (select p.kind as kind, p.name as name, max(p.revision) as revision from EntryRow p
                             where p.kind in ?1 and p.name in ?2 and p.revision <= ?3 group by p.kind, p.name) newest
                            on e.kind = newest.kind and e.name = newest.name and e.revision = newest.revision
                            """, EntryRow.class)
                    .setParameter(1, ids.stream().map(EntryId::kind).distinct().toList())
                    .setParameter(2, names.subList(first, Math.min(names.size(), first + NAMES_A_QUERY)))
                    .setParameter(3, revision)
                    .getResultList();
            // Parsing the rows takes longer than fetching them.
            rows.parallelStream().forEach(row -> {
                Entry entry = ids.contains(row.entryId()) ? row.entry() : null;
                if (entry != null) {
                    entries.put(row.entryId(), entry);
                }
            });
        }
        return entries;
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
