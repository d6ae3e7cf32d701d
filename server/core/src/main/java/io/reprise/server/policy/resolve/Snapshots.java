package io.reprise.server.policy.resolve;

import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Layer;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.model.ServiceEntry;
import io.reprise.server.policy.model.Waiver;
import io.reprise.snapshot.Declaration;
import io.reprise.snapshot.Match;
import io.reprise.snapshot.Operation;
import io.reprise.snapshot.Pause;
import io.reprise.snapshot.Route;
import io.reprise.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Picks what an agent is sent. Equal inputs give equal snapshots, whatever the time. */
public final class Snapshots {
    private static final Match ANY = new Match(null, null);

    /** The narrowest match first, so the order in a file, which tools and JSON clients shuffle, never matters. */
    private static final Comparator<Operation> MATCH_ORDER = Comparator.comparing(
                    (Operation operation) -> requireNonNullElse(operation.match(), ANY),
                    Comparator.comparingInt((Match match) ->
                                    -pathOf(match).replaceAll("[*/]", "").length())
                            .thenComparing(match -> pathOf(match).contains("**"))
                            .thenComparing(match -> match.method() == null))
            .thenComparing(Operation::name);

    private Snapshots() {}

    /**
     * The snapshot for an agent of a service.
     *
     * @param declared the service's own layer as its code declares it
     * @param targets the targets that the agent has announced
     */
    public static Snapshot pick(
            Catalog catalog,
            String service,
            @Nullable Layer declared,
            Collection<Declaration> targets,
            Collection<FleetPause> pauses) {
        Resolver resolver = new Resolver(catalog, service, declared, targets);
        ServiceEntry entry = catalog.service(service);

        Set<String> known = new HashSet<>(entry.allCalls().keySet());
        targets.forEach(each -> known.add(each.target()));
        catalog.waiversOf(service).values().forEach(waiver -> known.add(waiver.target()));
        Map<String, Route> routes = new HashMap<>();
        known.forEach(target -> routes.put(target, route(resolver, target)));

        Map<Layer, Route> fallbacks = new EnumMap<>(Layer.class);
        for (Layer layer : Layer.values()) {
            List<Operation> transactions = layer == Layer.DATABASE
                    ? List.of(transactions(resolver.fallback(layer, Operation.TRANSACTIONS)))
                    : List.of();
            fallbacks.put(
                    layer,
                    new Route(
                            layer, false, false, resolver.fallback(layer, null).rule(), transactions));
        }
        return new Snapshot(
                service,
                resolver.callerLayer(),
                entry.layer() != null,
                routes,
                fallbacks,
                catalog.directory().targets(),
                catalog.directory().hosts(),
                pauses.stream()
                        .filter(pause -> pause.stops(service))
                        .sorted(Comparator.comparingLong(FleetPause::id))
                        .map(pause -> new Pause(pause.target(), pause.namesRoute(), pause.until()))
                        .toList());
    }

    /**
     * A snapshot to ship with a deployment. An agent that starts from it may have no server to ask, so it has a route to
     * every target that a fallback would not do for. It has no pauses, which it would outlive.
     */
    public static Snapshot toShip(Catalog catalog, String service, Declarations declarations) {
        List<Declaration> targets = new ArrayList<>(declarations.targetsOf(service));
        catalog.directory().targets().forEach(target -> targets.add(new Declaration(target, null)));
        return pick(catalog, service, declarations.layerOf(service), targets, List.of());
    }

    static Route route(Resolver resolver, String target) {
        Catalog catalog = resolver.catalog();
        Map<String, Operation> operations = new HashMap<>();
        // An operation that only code names still needs a rule of its own to carry its waiver.
        for (Waiver waiver : catalog.waiversOf(resolver.caller()).values()) {
            String name = waiver.operation();
            if (name != null && waiver.target().equals(target)) {
                operations.put(
                        name,
                        new Operation(name, null, resolver.resolve(target, name).rule()));
            }
        }
        catalog.service(resolver.caller())
                .routeTo(target)
                .allOperations()
                .forEach((name, written) -> operations.put(
                        name,
                        new Operation(
                                name,
                                written.match(),
                                resolver.resolve(target, name).rule())));

        Resolution own = resolver.resolve(target, null);
        if (own.ceiling().layer() == Layer.DATABASE) {
            operations.put(Operation.TRANSACTIONS, transactions(resolver.resolve(target, Operation.TRANSACTIONS)));
        }
        ServiceEntry called = catalog.service(target);
        return new Route(
                own.ceiling().layer(),
                resolver.isLayerSettled(target),
                called.outsideFleet(),
                own.rule(),
                operations.values().stream().sorted(MATCH_ORDER).toList());
    }

    private static Operation transactions(Resolution resolution) {
        return new Operation(Operation.TRANSACTIONS, null, resolution.rule());
    }

    private static String pathOf(Match match) {
        return requireNonNullElse(match.path(), "**");
    }
}
