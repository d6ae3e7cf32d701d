package io.reprise.server.policy.plan;

import io.reprise.policy.Layer;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Reach;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.model.OperationEntry;
import io.reprise.server.policy.model.RouteEntry;
import io.reprise.server.policy.model.Settings;
import io.reprise.server.policy.model.Waiver;
import io.reprise.server.policy.resolve.Resolution;
import io.reprise.server.policy.resolve.Resolver;
import io.reprise.server.traffic.RouteId;
import io.reprise.snapshot.Operation;
import io.reprise.telemetry.Sample;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The routes and policies in force under one catalog. Pauses are left out, since they end by themselves. */
final class InForce {
    private final Catalog catalog;
    private final LiveFleet fleet;
    private final Instant now;
    private final Map<String, Resolver> resolvers = new HashMap<>();
    private final Map<Slot, Terms> resolved = new HashMap<>();

    private final Map<RouteId, Hop> hops = new HashMap<>();

    /** By caller. Both sides of a change share it, so a route that turns up meanwhile is no part of the change. */
    private final Map<String, Set<String>> discovered;

    /** The side to ask about whatever is beyond {@code reach}. */
    private final @Nullable InForce earlier;

    private final Reach reach;

    InForce(Catalog catalog, LiveFleet fleet, Instant now) {
        this(catalog, fleet, now, new HashMap<>(), null, Reach.EVERYONE);
        for (String caller : fleet.callers()) {
            Set<String> names = new HashSet<>(fleet.targetsSeen(caller));
            fleet.declarations().targetsOf(caller).forEach(each -> names.add(each.target()));
            names.remove(Sample.OVERFLOW);
            discovered.put(caller, names);
        }
    }

    private InForce(
            Catalog catalog,
            LiveFleet fleet,
            Instant now,
            Map<String, Set<String>> discovered,
            @Nullable InForce earlier,
            Reach reach) {
        this.discovered = discovered;
        this.earlier = earlier;
        this.reach = reach;
        this.catalog = catalog;
        this.fleet = fleet;
        this.now = now;
    }

    /** The other side of a change that starts from this catalog. */
    InForce after(Proposal proposal) {
        return new InForce(proposal.after(), fleet, now, discovered, this, proposal.reach());
    }

    /** Whether the change that led here may have altered a route. */
    boolean mayDiffer(String caller, String target) {
        return reach.everyone()
                || reach.services().contains(caller)
                || reach.targets().contains(target);
    }

    Set<String> callers() {
        Set<String> callers = new TreeSet<>(catalog.services().keySet());
        callers.addAll(discovered.keySet());
        return callers;
    }

    /** The names that a caller's entry, code and traffic give its targets. Some may be hosts. */
    Set<String> called(String caller) {
        Set<String> names = new TreeSet<>(catalog.service(caller).allCalls().keySet());
        names.addAll(discovered.getOrDefault(caller, Set.of()));
        return names;
    }

    /** A host that an agent has called means whichever service lists it. */
    String targetMeant(String caller, String called) {
        String owner = catalog.directory().ownerOf(called);
        return owner == null || catalog.service(caller).allCalls().containsKey(called) ? called : owner;
    }

    /** The operations that may have a policy of their own. Transactions count once written or seen. */
    Set<String> operations(String caller, String target) {
        RouteEntry route = catalog.service(caller).routeTo(target);
        Set<String> names = new TreeSet<>(route.allOperations().keySet());
        if (terms(caller, target, null).layer() == Layer.DATABASE
                && (route.transactions() != null || fleet.runsTransactions(new RouteId(caller, target)))) {
            names.add(Operation.TRANSACTIONS);
        }
        for (Waiver waiver : catalog.waiversOf(caller).values()) {
            String operation = waiver.operation();
            if (operation != null && waiver.target().equals(target)) {
                names.add(operation);
            }
        }
        return names;
    }

    Terms terms(String caller, String target, @Nullable String operation) {
        return resolved.computeIfAbsent(new Slot(new RouteId(caller, target), operation), slot -> {
            Resolution resolution = resolvers
                    .computeIfAbsent(caller, name -> new Resolver(catalog, name, fleet.declarations()))
                    .resolve(target, operation);
            OperationEntry written = operation == null
                    ? null
                    : catalog.service(caller).routeTo(target).allOperations().get(operation);
            return new Terms(
                    target,
                    resolution.ceiling().layer(),
                    catalog.service(target).outsideFleet(),
                    catalog.brakeOf(target),
                    written == null ? null : written.match(),
                    Settings.of(resolution.rule().at(now)));
        });
    }

    /** Every route, written, announced or seen. */
    Map<RouteId, Hop> hops() {
        if (hops.isEmpty()) {
            Map<RouteId, Hop> known = earlier == null ? Map.of() : earlier.hops();
            for (String caller : callers()) {
                for (String called : called(caller)) {
                    RouteId route = new RouteId(caller, targetMeant(caller, called));
                    Hop same = mayDiffer(caller, route.target()) ? null : known.get(route);
                    hops.put(route, same != null ? same : hop(caller, route.target()));
                }
            }
        }
        return hops;
    }

    private Hop hop(String caller, String target) {
        Terms route = terms(caller, target, null);
        int retries = route.retriesMade();
        int transactionRetries = 0;
        boolean sendsMarks = !route.observes() && !route.external();
        for (String name : operations(caller, target)) {
            Terms operation = terms(caller, target, name);
            if (name.equals(Operation.TRANSACTIONS)) {
                transactionRetries = operation.retriesMade();
            } else {
                retries = Math.max(retries, operation.retriesMade());
                sendsMarks &= !operation.observes();
            }
        }
        boolean background = route.layer() == Layer.BACKGROUND;
        // Statements are nested in their transaction, and within one process marks always hold.
        return new Hop(
                caller,
                target,
                retries + transactionRetries,
                sendsMarks && !background && honoursMarks(target),
                background);
    }

    /** A gateway believes no mark on the requests that it serves. */
    private boolean honoursMarks(String service) {
        return fleet.honoursMarks(service)
                && terms(service, Resolver.ANYONE, null).layer() != Layer.GATEWAY;
    }

    private record Slot(RouteId route, @Nullable String operation) {}
}
