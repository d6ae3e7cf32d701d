package io.reprise.server.audit;

import io.quarkus.panache.common.Sort;
import io.reprise.server.access.Caller;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import io.reprise.server.api.Where;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/audit")
@Requires(Role.VIEWER)
public class AuditResource {
    private final Caller caller;

    AuditResource(Caller caller) {
        this.caller = caller;
    }

    /**
     * Newest first; {@code before} pages back from an id. {@code subject} also finds a route by either of its ends. Only
     * admins are shown events about tokens.
     */
    @GET
    public List<AuditEvent> listAuditEvents(
            @RestQuery @Nullable AuditKind kind,
            @RestQuery @Nullable String author,
            @RestQuery @Nullable String subject,
            @RestQuery @Nullable Instant from,
            @RestQuery @Nullable Instant to,
            @RestQuery @Nullable Long before,
            @RestQuery @DefaultValue("100") int limit) {
        if (kind == AuditKind.TOKEN) {
            caller.require(Role.ADMIN);
        }
        Where where = new Where()
                .and("kind = ?", kind)
                .and("kind <> ?", caller.role().includes(Role.ADMIN) ? null : AuditKind.TOKEN)
                .and("author = ?", author)
                .and("locate(?, concat(' > ', subject, ' > ')) > 0", subject == null ? null : " > " + subject + " > ")
                .and("happenedAt >= ?", from)
                .and("happenedAt < ?", to)
                .and("id < ?", before);
        return AuditRow.<AuditRow>find(where.query(), Sort.descending("id"), where.values())
                .page(0, ApiException.requireBetween("limit", limit, 1, 1000))
                .list()
                .stream()
                .map(AuditRow::toEvent)
                .toList();
    }
}
