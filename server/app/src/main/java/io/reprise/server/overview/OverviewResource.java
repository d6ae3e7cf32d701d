package io.reprise.server.overview;

import static io.reprise.server.api.ApiException.requireBetween;
import static io.reprise.server.api.ApiException.requireName;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.traffic.RouteId;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
@Requires(Role.VIEWER)
public class OverviewResource {
    private final Overview overview;
    private final Supplier<FleetMap> map;

    OverviewResource(Overview overview) {
        this.overview = overview;
        // In an incident everyone has the map open, and they can share one.
        map = Suppliers.memoizeWithExpiration(overview::map, Duration.ofSeconds(1));
    }

    @GET
    @Path("map")
    public FleetMap getMap() {
        return map.get();
    }

    @GET
    @Path("services/{name}")
    public ServiceDetail getService(String name) {
        return overview.service(name);
    }

    /** Any two names make a route, since one that nothing mentions still has a policy. */
    @GET
    @Path("route")
    public RouteDetail getRoute(
            @RestQuery @Parameter(required = true) @Nullable String caller,
            @RestQuery @Parameter(required = true) @Nullable String target) {
        return overview.route(new RouteId(requireName("caller", caller), requireName("target", target)));
    }

    /** The shortest matches come first, so that a name typed in full is never crowded out. */
    @GET
    @Path("names")
    public FoundNames findNames(@RestQuery @Nullable String search, @RestQuery @DefaultValue("10") int limit) {
        requireBetween("limit", limit, 1, 1000);
        Search wanted = new Search(requireNonNullElse(search, ""));
        Topology topology = overview.topology();
        return new FoundNames(
                topology.services().stream()
                        .filter(wanted::matches)
                        .sorted(comparingInt(String::length))
                        .limit(limit)
                        .toList(),
                topology.routes().stream()
                        .filter(route -> wanted.matches(route.caller(), route.target()))
                        .sorted(comparingInt(route ->
                                route.caller().length() + route.target().length()))
                        .limit(limit)
                        .toList());
    }

    public record FoundNames(List<String> services, List<RouteId> routes) {}
}
