package io.reprise.server.overview;

import io.reprise.policy.Layer;
import io.reprise.server.agents.ConnectedAgent;
import io.reprise.server.agents.Discovery;
import io.reprise.server.agents.Fleet;
import io.reprise.server.alert.AlertState;
import io.reprise.server.alerts.AlertStore;
import io.reprise.server.api.ApiException;
import io.reprise.server.brake.BrakeState;
import io.reprise.server.brakes.Verdicts;
import io.reprise.server.cluster.Feed;
import io.reprise.server.pauses.Pauses;
import io.reprise.server.policies.Policies;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.resolve.FleetPause;
import io.reprise.server.policy.resolve.Resolution;
import io.reprise.server.policy.resolve.Resolver;
import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.Traffic;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Describes the whole fleet, one service or one route. */
@Singleton
class Overview {
    private final Policies policies;
    private final Feed feed;
    private final Discovery discovery;
    private final Fleet fleet;
    private final Traffic traffic;
    private final Verdicts brake;
    private final Pauses pauses;
    private final AlertStore alerts;
    private final Clock clock;

    Overview(
            Policies policies,
            Discovery discovery,
            Fleet fleet,
            Traffic traffic,
            Verdicts brake,
            Pauses pauses,
            AlertStore alerts,
            Clock clock,
            Feed feed) {
        this.feed = feed;
        this.policies = policies;
        this.discovery = discovery;
        this.fleet = fleet;
        this.traffic = traffic;
        this.brake = brake;
        this.pauses = pauses;
        this.alerts = alerts;
        this.clock = clock;
    }

    Topology topology() {
        return new Topology(policies.catalog(), discovery, traffic);
    }

    FleetMap map() {
        Topology topology = topology();
        Moment moment = new Moment();
        return new FleetMap(
                topology.services().stream()
                        .map(name -> moment.service(name, topology))
                        .toList(),
                topology.routes().stream()
                        .map(route -> moment.route(
                                route,
                                Layer.governing(topology.layerOf(route.caller()), topology.layerOf(route.target()))))
                        .toList());
    }

    ServiceDetail service(String name) {
        Topology topology = topology();
        if (!topology.has(name)) {
            throw ApiException.notFound("No policy or agent names the service '" + name + "'.");
        }
        Moment moment = new Moment();
        return new ServiceDetail(
                moment.service(name, topology),
                topology.routes().stream()
                        .filter(route ->
                                route.caller().equals(name) || route.target().equals(name))
                        .map(moment::detail)
                        .toList());
    }

    RouteDetail route(RouteId route) {
        return new Moment().detail(route);
    }

    /** What is read once for a whole answer. */
    private final class Moment {
        private final Instant now = clock.instant();
        private final Instant settled = feed.settled();
        private final Catalog catalog = policies.catalog();
        private final List<FleetPause> active = pauses.active();
        private final Map<RouteId, AlertState> alerting = alerts.openStates();
        private final Map<String, BrakeState> worstVerdicts = new HashMap<>();

        Moment() {
            brake.verdicts().forEach(status -> worstVerdicts.putIfAbsent(status.target(), status.state()));
        }

        ServiceOverview service(String name, Topology topology) {
            List<ConnectedAgent> agents = fleet.inAnyOrder(name).toList();
            return new ServiceOverview(
                    name,
                    topology.layerOf(name),
                    catalog.services().containsKey(name),
                    topology.isDiscovered(name),
                    agents.size(),
                    (int) agents.stream().filter(ConnectedAgent::current).count(),
                    worstVerdicts.get(name));
        }

        RouteOverview route(RouteId route, Layer layer) {
            return new RouteOverview(
                    route.caller(),
                    route.target(),
                    active.stream().anyMatch(pause -> pause.stops(route.caller(), route.target(), layer)),
                    alerting.get(route),
                    RouteLoad.of(traffic, route, settled));
        }

        RouteDetail detail(RouteId route) {
            Resolution resolved = new Resolver(catalog, route.caller(), discovery).resolve(route.target(), null);
            Layer layer = resolved.ceiling().layer();
            RouteOverview overview = route(route, layer);
            return new RouteDetail(
                    overview,
                    catalog.service(route.caller()).allCalls().containsKey(route.target()),
                    layer,
                    overview.paused() ? 0 : resolved.rule().at(now).retries());
        }
    }
}
