package io.reprise.server.overview;

import static java.util.stream.Collectors.groupingBy;

import io.reprise.policy.Layer;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.agents.ConnectedAgent;
import io.reprise.server.agents.Discovery;
import io.reprise.server.agents.Fleet;
import io.reprise.server.alerts.AlertStore;
import io.reprise.server.overview.ServiceOverview.RouteOverview;
import io.reprise.server.policies.Policies;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.resolve.Resolution;
import io.reprise.server.policy.resolve.Resolver;
import io.reprise.server.spike.AlertState;
import io.reprise.server.telemetry.Charts;
import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.Traffic;
import io.reprise.snapshot.Declaration;
import io.reprise.telemetry.Sample;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Joins what is written, what is discovered and what is happening into one list. */
@Path("/api/v1/services")
@Requires(Role.VIEWER)
public class OverviewResource {
    private final Policies policies;
    private final Discovery discovery;
    private final Fleet fleet;
    private final Traffic traffic;
    private final Charts charts;
    private final AlertStore alerts;
    private final Clock clock;

    OverviewResource(
            Policies policies,
            Discovery discovery,
            Fleet fleet,
            Traffic traffic,
            Charts charts,
            AlertStore alerts,
            Clock clock) {
        this.policies = policies;
        this.discovery = discovery;
        this.fleet = fleet;
        this.traffic = traffic;
        this.charts = charts;
        this.alerts = alerts;
        this.clock = clock;
    }

    @GET
    public List<ServiceOverview> listServices() {
        Catalog catalog = policies.catalog();
        Set<String> discovered = discovery.services();
        Map<String, List<ConnectedAgent>> agents =
                fleet.connected(null).stream().collect(groupingBy(ConnectedAgent::service));
        Map<RouteId, AlertState> alerting = alerts.openStates();
        Map<String, Layer> layers = layers(catalog, discovered);

        Set<String> names = new TreeSet<>(discovered);
        names.addAll(catalog.services().keySet());
        List.copyOf(names).forEach(caller -> names.addAll(targets(catalog, caller)));
        names.remove(Sample.OVERFLOW);

        List<ServiceOverview> services = new ArrayList<>();
        for (String name : names) {
            List<ConnectedAgent> own = agents.getOrDefault(name, List.of());
            services.add(new ServiceOverview(
                    name,
                    layers.get(name),
                    catalog.services().containsKey(name),
                    discovered.contains(name),
                    own.size(),
                    (int) own.stream().filter(ConnectedAgent::current).count(),
                    routes(catalog, name, alerting)));
        }
        return services;
    }

    private List<RouteOverview> routes(Catalog catalog, String caller, Map<RouteId, AlertState> alerting) {
        Resolver resolver = new Resolver(catalog, caller, discovery);
        List<RouteOverview> routes = new ArrayList<>();
        for (String target : targets(catalog, caller)) {
            RouteId route = new RouteId(caller, target);
            Resolution resolved = resolver.resolve(target, null);
            routes.add(new RouteOverview(
                    target,
                    catalog.service(caller).allCalls().containsKey(target),
                    resolved.ceiling().layer(),
                    resolved.rule().at(clock.instant()).retries(),
                    alerting.get(route),
                    charts.live(route)));
        }
        return routes;
    }

    private Set<String> targets(Catalog catalog, String caller) {
        Set<String> targets = new TreeSet<>(catalog.service(caller).allCalls().keySet());
        discovery.targetsOf(caller).forEach(declared -> targets.add(declared.target()));
        targets.addAll(traffic.targets(caller));
        return targets;
    }

    /** A stored layer wins over a service's own word, and that over its callers'. */
    private Map<String, Layer> layers(Catalog catalog, Set<String> discovered) {
        List<Declaration> weakestFirst = new ArrayList<>();
        new TreeSet<>(discovered).forEach(caller -> weakestFirst.addAll(discovery.targetsOf(caller)));
        discovered.forEach(name -> weakestFirst.add(new Declaration(name, discovery.layerOf(name))));
        catalog.services().forEach((name, entry) -> weakestFirst.add(new Declaration(name, entry.layer())));
        Map<String, Layer> layers = new HashMap<>();
        for (Declaration each : weakestFirst) {
            if (each.layer() != null) {
                layers.put(each.target(), each.layer());
            }
        }
        return layers;
    }
}
