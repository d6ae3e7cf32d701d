package io.reprise.server.alerts;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.alert.Alert;
import io.reprise.server.alert.Incident;
import io.reprise.server.api.ApiException;
import io.reprise.server.api.Where;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Lists are newest first. {@code before} takes the last id of the page before. */
@Path("/api/v1")
@Requires(Role.VIEWER)
public class AlertResource {
    private static final int LONGEST_PAGE = 1_000;

    private final AlertStore store;

    AlertResource(AlertStore store) {
        this.store = store;
    }

    /** With {@code service}, those with an alert that names it on either side. */
    @GET
    @Path("incidents")
    public List<Incident> listIncidents(
            @RestQuery @Nullable Boolean open,
            @RestQuery @Nullable String service,
            @RestQuery @Nullable Long before,
            @RestQuery @DefaultValue("100") int limit) {
        Where where = page(open, before)
                .and(
                        "id in (select incidentId from AlertRow where caller = ?)"
                                + " or id in (select incidentId from AlertRow where target = ?)",
                        service);
        return store.incidents(where, size(limit));
    }

    /** An incident that has become part of another answers with that one. */
    @GET
    @Path("incidents/{id}")
    public IncidentDetail getIncident(long id) {
        Incident incident =
                store.incident(id).orElseThrow(() -> ApiException.notFound("There is no incident " + id + "."));
        return new IncidentDetail(
                incident, store.alerts(new Where().and("incidentId = ?", incident.id()), LONGEST_PAGE));
    }

    @GET
    @Path("alerts")
    public List<Alert> listAlerts(
            @RestQuery @Nullable Boolean open,
            @RestQuery @Nullable String rule,
            @RestQuery @Nullable String caller,
            @RestQuery @Nullable String target,
            @RestQuery @Nullable Long incident,
            @RestQuery @Nullable Long before,
            @RestQuery @DefaultValue("100") int limit) {
        Where where = page(open, before)
                .and("rule = ?", rule)
                .and("caller = ?", caller)
                .and("target = ?", target)
                .and("incidentId = ?", incident);
        return store.alerts(where, size(limit));
    }

    private static Where page(@Nullable Boolean open, @Nullable Long before) {
        Where where = new Where().and("id < ?", before);
        return open == null ? where : where.and(open ? "endedAt is null" : "endedAt is not null");
    }

    private static int size(int limit) {
        return ApiException.requireBetween("limit", limit, 1, LONGEST_PAGE);
    }

    /** With its newest alerts, a page at most. */
    public record IncidentDetail(Incident incident, List<Alert> alerts) {}
}
