package io.reprise.server.revisions;

import static java.util.stream.Collectors.toSet;

import io.quarkus.vertx.http.Compressed;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import io.reprise.server.policies.Plans;
import io.reprise.server.policies.Policies;
import io.reprise.server.policies.RevisionLog;
import io.reprise.server.policies.RevisionLog.RevisionSummary;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.file.Export;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.plan.Plan;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
@Requires(Role.VIEWER)
public class RevisionResource {
    private final RevisionLog log;
    private final Policies policies;
    private final Plans plans;

    RevisionResource(RevisionLog log, Policies policies, Plans plans) {
        this.log = log;
        this.policies = policies;
        this.plans = plans;
    }

    /**
     * Newest first; {@code before} pages back from a number. {@code service}, which may be repeated, keeps those that
     * changed that service's entry; {@code kind}, with or without a {@code name}, does so for any entry.
     */
    @GET
    @Path("revisions")
    public List<RevisionSummary> listRevisions(
            @RestQuery List<String> service,
            @RestQuery @Nullable Kind kind,
            @RestQuery @Nullable String name,
            @RestQuery @Nullable Instant from,
            @RestQuery @Nullable Instant to,
            @RestQuery @Nullable Long before,
            @RestQuery @DefaultValue("50") int limit) {
        ApiException.requireBetween("limit", limit, 1, 500);
        if (service.isEmpty()) {
            EntryId only = name == null ? null : EntryFilter.of(kind, name);
            return log.list(kind, only == null ? List.of() : List.of(only.name()), from, to, before, limit);
        }
        if (kind != null || name != null) {
            throw ApiException.invalid("service", "cannot go with a kind or a name");
        }
        return log.list(Kind.SERVICE, service, from, to, before, limit);
    }

    /** Gives all its entries unless there is a {@code limit}. */
    @GET
    @Path("revisions/{number}")
    public RevisionDetail getRevision(
            long number, @RestQuery @DefaultValue("0") int offset, @RestQuery @Nullable Integer limit) {
        Revision revision = log.get(number);
        List<EntryId> changed = log.changedBetween(number - 1, number);
        List<EntryId> page = changed.stream()
                .skip(ApiException.requireBetween("offset", offset, 0, Integer.MAX_VALUE))
                .limit(limit == null ? changed.size() : ApiException.requireBetween("limit", limit, 1, 500))
                .toList();
        Map<EntryId, Entry> before = log.entriesAt(Set.copyOf(page), number - 1);
        Map<EntryId, Entry> after = log.entriesAt(Set.copyOf(page), number);
        return new RevisionDetail(
                revision,
                changed.size(),
                page.stream()
                        .map(id -> new EntryVersions(id.kind(), id.name(), yaml(before.get(id)), yaml(after.get(id))))
                        .toList());
    }

    /**
     * What going from one revision to another changes, in either direction. 0 is before the first, and {@code to} is the
     * latest if left out. Agents and loads are those of today's fleet.
     */
    @GET
    @Path("diff")
    @Compressed
    public Plan diffRevisions(
            @RestQuery @Nullable Long from,
            @RestQuery @Nullable Long to,
            @RestQuery @Nullable Kind kind,
            @RestQuery @Nullable String name) {
        if (from == null) {
            throw ApiException.invalid("from", "is required");
        }
        EntryId only = EntryFilter.of(kind, name);
        Catalog latest = policies.catalog();
        long end = to == null ? latest.revision() : existing(to);
        Catalog before = moved(latest, latest.revision(), existing(from));
        return plans.between(
                before, only == null ? moved(before, from, end) : before.with(only, log.entryAt(only, end)));
    }

    private long existing(long number) {
        return number == 0 ? 0 : log.get(number).number();
    }

    /** Reads only the entries that differ, and asks the database only for those that have changed since. */
    private Catalog moved(Catalog catalog, long from, long to) {
        Catalog latest = policies.catalog();
        List<EntryId> changed = log.changedBetween(Math.min(from, to), Math.max(from, to));
        Set<EntryId> older =
                changed.stream().filter(id -> !isAsAt(latest, id, to)).collect(toSet());
        Map<EntryId, Entry> stored = log.entriesAt(older, to);
        Catalog moved = catalog;
        for (EntryId id : changed) {
            moved = moved.with(id, older.contains(id) ? stored.get(id) : latest.get(id));
        }
        return moved;
    }

    private static boolean isAsAt(Catalog latest, EntryId id, long revision) {
        Revision last = latest.lastChange(id);
        return last != null && last.number() <= revision && revision <= latest.revision();
    }

    private static @Nullable String yaml(@Nullable Entry entry) {
        return entry == null ? null : Export.yaml(entry);
    }

    /** A page of the {@code total} entries that a revision changed. */
    public record RevisionDetail(Revision revision, int total, List<EntryVersions> entries) {}

    /** An entry as YAML on either side of a revision; null where it did not exist. */
    public record EntryVersions(
            Kind kind,
            String name,
            @Nullable String before,
            @Nullable String after) {}
}
