package io.reprise.server.policy.plan;

import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Layer;
import io.reprise.server.policy.Catalog;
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

    InForce(Catalog catalog, LiveFleet fleet, Instant now) {
        this.catalog = catalog;
        this.fleet = fleet;
        this.now = now;
    }

    Set<String> callers() {
        Set<String> callers = new TreeSet<>(catalog.services().keySet());
        callers.addAll(fleet.callers());
        return callers;
    }

    /** The names that a caller's entry, code and traffic give its targets. Some may be hosts. */
    Set<String> called(String caller) {
        Set<String> names = new TreeSet<>(catalog.service(caller).allCalls().keySet());
        fleet.declarations().targetsOf(caller).forEach(each -> names.add(each.target()));
        names.addAll(fleet.targetsSeen(caller));
        names.remove(Sample.OVERFLOW);
        return names;
    }

    /** A host that an agent has called means whichever service lists it. */
    String targetMeant(String caller, String called) {
        return catalog.service(caller).allCalls().containsKey(called)
                ? called
                : requireNonNullElse(catalog.directory().ownerOf(called), called);
    }

    /** The operations that may have a policy of their own. Transactions count once written or seen. */
    Set<String> operations(String caller, String target) {
        RouteEntry route = catalog.service(caller).routeTo(target);
        Set<String> names = new TreeSet<>(route.allOperations().keySet());
        if (terms(caller, target, null).layer() == Layer.DATABASE
                && (route.transactions() != null || fleet.runsTransactions(new RouteId(caller, target)))) {
            names.add(Operation.TRANSACTIONS);
        }
        return names;
    }

    /** Those, and the operations that only a waiver names. */
    Set<String> operationsAndWaived(String caller, String target) {
        Set<String> names = operations(caller, target);
        for (Waiver waiver : catalog.waiversOf(caller).values()) {
            String operation = waiver.operation();
            if (operation != null && waiver.target().equals(target)) {
                names.add(operation);
            }
        }
        return names;
    }

    Terms terms(String caller, String target, @Nullable String operation) {
        return resolved.computeIfAbsent(new Slot(caller, target, operation), slot -> {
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
        Map<RouteId, Hop> hops = new HashMap<>();
        for (String caller : callers()) {
            for (String called : called(caller)) {
                String target = targetMeant(caller, called);
                hops.put(new RouteId(caller, target), hop(caller, target));
            }
        }
        return hops;
    }

    private Hop hop(String caller, String target) {
        Terms route = terms(caller, target, null);
        int retries = route.retriesMade();
        int transactionRetries = 0;
        boolean sendsMarks = !route.observes() && !route.external();
        for (String name : operationsAndWaived(caller, target)) {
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

    private record Slot(
            String caller, String target, @Nullable String operation) {}
}
