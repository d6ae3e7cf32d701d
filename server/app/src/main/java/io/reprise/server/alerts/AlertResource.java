package io.reprise.server.alerts;

import static java.util.Objects.requireNonNullElse;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Newest first. {@code before} takes the last id of the page before. */
@Path("/api/v1")
@Requires(Role.VIEWER)
public class AlertResource {
    private static final int LONGEST_PAGE = 1_000;

    private final AlertStore alerts;

    AlertResource(AlertStore alerts) {
        this.alerts = alerts;
    }

    @GET
    @Path("alerts")
    public List<Alert> listAlerts(
            @RestQuery @Nullable Boolean open,
            @RestQuery @Nullable Long before,
            @RestQuery @DefaultValue("100") int limit) {
        return alerts.list(open, requireNonNullElse(before, Long.MAX_VALUE), page(limit));
    }

    private static int page(int limit) {
        return ApiException.requireBetween("limit", limit, 1, LONGEST_PAGE);
    }
}
