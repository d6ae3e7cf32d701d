package io.reprise.server.policy.plan;

import io.reprise.server.traffic.RouteId;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The targets whose worst case differs from one set of routes to the next. */
final class LoadChanges {
    private final WorstCase before;
    private final WorstCase after;
    private final List<String> targets;

    /** The targets of the {@code changed} routes are listed even where the worst case stays. */
    LoadChanges(Map<RouteId, Hop> oldHops, Map<RouteId, Hop> newHops, Set<RouteId> changed) {
        Set<RouteId> all = new HashSet<>();
        Set<RouteId> chained = new HashSet<>();
        for (Map<RouteId, Hop> side : List.of(oldHops, newHops)) {
            side.forEach((route, hop) -> {
                all.add(route);
                if (!hop.background()) {
                    chained.add(route);
                }
            });
        }
        CallGraph graph = new CallGraph(all, chained::contains);
        before = new WorstCase(graph, oldHops);
        after = oldHops.equals(newHops) ? before : new WorstCase(graph, newHops);
        Set<String> reached = changed.stream().map(RouteId::target).collect(Collectors.toSet());
        targets = graph.services().stream()
                .filter(target -> differs(target) || (reached.contains(target) && after.attempts(target) > 0))
                .sorted(Comparator.comparingDouble(this::rank))
                .toList();
    }

    private boolean differs(String target) {
        return before.attempts(target) != after.attempts(target)
                || before.pathAttempts(target) != after.pathAttempts(target);
    }

    /** Rises, the steepest first; then falls, the steepest first; then the rest. */
    private double rank(String target) {
        double ratio = (double) after.attempts(target) / Math.max(0.5, (double) before.attempts(target));
        return ratio > 1 ? -ratio : ratio;
    }

    int count() {
        return targets.size();
    }

    List<Plan.LoadDiff> first(int limit) {
        return targets.stream()
                .limit(limit)
                .map(target -> new Plan.LoadDiff(target, before.at(target), after.at(target)))
                .toList();
    }
}
