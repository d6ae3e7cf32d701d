package io.reprise.server.telemetry;

import static io.reprise.server.api.ApiException.requireBetween;
import static io.reprise.server.api.ApiException.requireName;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.Traffic;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/traffic")
@Requires(Role.VIEWER)
public class TrafficResource {
    private final Charts charts;

    TrafficResource(Charts charts) {
        this.charts = charts;
    }

    @GET
    public RouteTraffic routeTraffic(
            @RestQuery @Parameter(required = true) @Nullable String caller,
            @RestQuery @Parameter(required = true) @Nullable String target,
            @RestQuery @Nullable String operation,
            @RestQuery @DefaultValue("300") int seconds,
            @RestQuery @DefaultValue("1") int step) {
        return charts.chart(
                new RouteId(requireName("caller", caller), requireName("target", target)),
                operation,
                requireBetween("seconds", seconds, 1, Traffic.KEPT_SECONDS),
                requireBetween("step", step, 1, seconds));
    }
}
