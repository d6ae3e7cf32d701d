package io.reprise.server.policies;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.quarkus.panache.common.Sort;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.change.EntryChange;
import io.reprise.server.policy.file.Export;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.Kind;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/revisions")
@Requires(Role.VIEWER)
public class RevisionResource {

    /** Newest first. {@code before} pages back, and {@code service} keeps those that changed that service's entry. */
    @GET
    public List<RevisionSummary> listRevisions(
            @QueryParam("before") @Nullable Long before,
            @QueryParam("limit") @DefaultValue("50") int limit,
            @QueryParam("service") @Nullable String service) {
        long below = requireNonNullElse(before, Long.MAX_VALUE);
        Sort newestFirst = Sort.descending("id");
        List<RevisionRow> rows = (service == null
                        ? RevisionRow.<RevisionRow>find("id < ?1", newestFirst, below)
                        : RevisionRow.<RevisionRow>find(
                                "id < ?1 and id in (select e.revision from EntryRow e where e.kind = ?2 and e.name = ?3)",
                                newestFirst,
                                below,
                                Kind.SERVICE,
                                service))
                .page(0, ApiException.requireBetween("limit", limit, 1, 500))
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

    @GET
    @Path("{number}")
    public RevisionDetail getRevision(long number) {
        RevisionRow row = RevisionRow.<RevisionRow>findByIdOptional(number)
                .orElseThrow(() -> ApiException.notFound("There is no revision " + number + "."));
        List<EntryRow> entries = EntryRow.list("revision", Sort.by("id"), number);
        return new RevisionDetail(
                row.toRevision(),
                entries.stream()
                        .map(entry -> new EntryVersions(entry.kind, entry.name, yaml(previous(entry)), yaml(entry)))
                        .toList());
    }

    private static @Nullable EntryRow previous(EntryRow row) {
        return row.action == EntryChange.Action.CREATED
                ? null
                : EntryRow.<EntryRow>find(
                                "kind = ?1 and name = ?2 and revision < ?3",
                                Sort.descending("revision"),
                                row.kind,
                                row.name,
                                row.revision)
                        .firstResult();
    }

    private static @Nullable String yaml(@Nullable EntryRow row) {
        Entry entry = row == null ? null : row.entry();
        return entry == null ? null : Export.yaml(entry);
    }

    record Changed(long revision, Kind kind, String name, EntryChange.Action action) {}

    public record RevisionSummary(Revision revision, List<EntryChange> changes) {}

    public record RevisionDetail(Revision revision, List<EntryVersions> entries) {}

    /** An entry as YAML on either side of a revision; null where it did not exist. */
    public record EntryVersions(
            Kind kind,
            String name,
            @Nullable String before,
            @Nullable String after) {}
}
