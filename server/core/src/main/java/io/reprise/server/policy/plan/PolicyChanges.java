package io.reprise.server.policy.plan;

import io.reprise.server.policy.resolve.Resolver;
import io.reprise.server.traffic.RouteId;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The policies in force that differ from one catalog to the next. */
final class PolicyChanges {
    private final InForce before;
    private final InForce after;
    private final Map<Key, Change> changes = new LinkedHashMap<>();
    private final Set<RouteId> routes = new LinkedHashSet<>();
    private final Set<String> callers = new TreeSet<>();

    /** For the {@code edited} services it also lists what they give callers and targets that are not known yet. */
    PolicyChanges(InForce before, InForce after, Set<String> edited) {
        this.before = before;
        this.after = after;
        for (String caller : union(before.callers(), after.callers())) {
            for (String called : union(before.called(caller), after.called(caller))) {
                String target = after.targetMeant(caller, called);
                if (after.mayDiffer(caller, target)) {
                    compareRoute(caller, before.targetMeant(caller, called), target);
                }
            }
            if (after.mayDiffer(caller, Resolver.ANYONE)
                    && !before.terms(caller, Resolver.ANYONE, null)
                            .equals(after.terms(caller, Resolver.ANYONE, null))) {
                callers.add(caller);
            }
        }
        for (String service : edited) {
            compare(service, Resolver.ANYONE, Resolver.ANYONE, null);
            compare(Resolver.ANYONE, service, service, null);
        }
    }

    private void compareRoute(String caller, String oldTarget, String target) {
        boolean differs = compare(caller, oldTarget, target, null);
        for (String operation : union(before.operations(caller, oldTarget), after.operations(caller, target))) {
            differs |= compare(caller, oldTarget, target, operation);
        }
        if (differs) {
            routes.add(new RouteId(caller, target));
            callers.add(caller);
        }
    }

    private boolean compare(String caller, String oldTarget, String target, @Nullable String operation) {
        Terms old = before.terms(caller, oldTarget, operation);
        Terms next = after.terms(caller, target, operation);
        boolean differs = !old.equals(next);
        if (differs) {
            changes.put(
                    new Key(new RouteId(caller, target), oldTarget, operation),
                    new Change(caller, operation, old, next));
        }
        return differs;
    }

    private static Set<String> union(Set<String> some, Set<String> others) {
        Set<String> all = new TreeSet<>(some);
        all.addAll(others);
        return all;
    }

    int count() {
        return changes.size();
    }

    Set<RouteId> routes() {
        return routes;
    }

    /** The services whose agents would enforce something else. */
    Set<String> callers() {
        return callers;
    }

    /** More retries come first, so that a cut list still shows what adds load. */
    List<Plan.PolicyDiff> first(int limit) {
        return changes.values().stream()
                .sorted(Comparator.comparing(each -> each.after.retriesMade() <= each.before.retriesMade()))
                .limit(limit)
                .map(each -> new Plan.PolicyDiff(
                        named(each.caller),
                        named(each.after.target()),
                        each.operation,
                        each.before.changesTo(each.after)))
                .toList();
    }

    private static @Nullable String named(String service) {
        return service.equals(Resolver.ANYONE) ? null : service;
    }

    private record Change(String caller, @Nullable String operation, Terms before, Terms after) {}

    private record Key(
            RouteId route, String oldTarget, @Nullable String operation) {}
}
