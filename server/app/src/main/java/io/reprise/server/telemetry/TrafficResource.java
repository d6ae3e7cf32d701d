package io.reprise.server.telemetry;

import static io.reprise.server.api.ApiException.invalid;
import static io.reprise.server.api.ApiException.requireBetween;
import static io.reprise.server.api.ApiException.requireName;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.cluster.Feed;
import io.reprise.server.history.Resolution;
import io.reprise.server.traffic.RouteId;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/traffic")
@Requires(Role.VIEWER)
public class TrafficResource {
    private static final int USUAL_SECONDS = 300;
    private static final int LONGEST_SECONDS = (int) Resolution.HOUR.kept().toSeconds();

    private final Charts charts;
    private final Feed feed;

    TrafficResource(Charts charts, Feed feed) {
        this.charts = charts;
        this.feed = feed;
    }

    /** The period ends at {@code to}, or now. It starts at {@code from}, or {@code seconds} before its end. */
    @GET
    public RouteTraffic routeTraffic(
            @RestQuery @Parameter(required = true) @Nullable String caller,
            @RestQuery @Parameter(required = true) @Nullable String target,
            @RestQuery @Nullable String operation,
            @RestQuery @Nullable Instant from,
            @RestQuery @Nullable Instant to,
            @RestQuery @Nullable Integer seconds,
            @RestQuery @Nullable Integer step,
            @Context UriInfo request) {
        RouteId route = new RouteId(requireName("caller", caller), requireName("target", target));
        if (from != null && seconds != null) {
            throw invalid("seconds", "cannot be given together with from");
        }
        Instant now = feed.settled();
        Instant end = to == null || to.isAfter(now) ? now : to;
        if (end.isBefore(Instant.EPOCH)) {
            throw invalid("to", "must not be before 1970");
        }
        Instant start = from != null
                ? from
                : end.minusSeconds(
                        seconds == null ? USUAL_SECONDS : requireBetween("seconds", seconds, 1, LONGEST_SECONDS));
        if (!start.isBefore(end)) {
            throw invalid("from", end.equals(to) ? "must be before to" : "must be in the past");
        }
        // An hour more, since "30 days ago" was worked out earlier and by another clock.
        if (start.isBefore(end.minusSeconds(LONGEST_SECONDS + Resolution.HOUR.seconds()))) {
            throw invalid(
                    "from", "must be at most " + Resolution.HOUR.kept().toDays() + " days before the period's end");
        }
        // An empty parameter is bound as null, but here it means the calls that name no operation.
        String only = operation == null && request.getQueryParameters().containsKey("operation") ? "" : operation;
        return charts.chart(
                route, only, start, end, step == null ? null : requireBetween("step", step, 1, LONGEST_SECONDS));
    }
}
