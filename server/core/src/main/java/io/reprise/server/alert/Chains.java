package io.reprise.server.alert;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Which failing services call which, at one moment. A route that looks bad but has not fired is a link too, so that
 * the order in which a chain's alerts fire does not matter.
 */
final class Chains {
    private final Map<String, Set<String>> alertingTargets = new HashMap<>();
    private final Set<String> failing = new HashSet<>();
    private final Function<String, Collection<String>> suspectTargets;
    private final Map<String, Set<String>> targets = new HashMap<>();
    private final Map<String, Set<String>> reach = new HashMap<>();
    private final Map<String, Long> failingInReach = new HashMap<>();
    private final Map<String, String> deepest = new HashMap<>();
    private final Comparator<String> deepestFirst;

    /** @param blamed the services that incidents already blame, which win a tie so that incidents stay as they are */
    Chains(List<Alert> alerts, Function<String, Collection<String>> suspectTargets, Set<String> blamed) {
        this.suspectTargets = suspectTargets;
        for (Alert alert : alerts) {
            failing.add(alert.failing());
            if (alert.caller() != null) {
                alertingTargets
                        .computeIfAbsent(alert.caller(), first -> new HashSet<>())
                        .add(alert.failing());
            }
        }
        deepestFirst = Comparator.comparingLong(this::failingInReach)
                .thenComparing(service -> !blamed.contains(service))
                .thenComparing(Comparator.naturalOrder());
    }

    boolean isFailing(String service) {
        return failing.contains(service);
    }

    /**
     * The failing service at the bottom of a failing one's chain: the one that reaches the fewest others. All members of
     * a cycle reach the same ones, so they agree on it.
     */
    String deepest(String service) {
        return deepest.computeIfAbsent(
                service,
                top -> reach(top).stream()
                        .filter(failing::contains)
                        .min(deepestFirst)
                        .orElse(top));
    }

    /** Whether something still deeper looks bad, and may be about to fire. */
    boolean mayDeepen(String service) {
        return !failing.containsAll(reach(deepest(service)));
    }

    private long failingInReach(String service) {
        return failingInReach.computeIfAbsent(
                service, top -> reach(top).stream().filter(failing::contains).count());
    }

    private Set<String> reach(String service) {
        return reach.computeIfAbsent(service, top -> {
            Set<String> found = new HashSet<>(Set.of(top));
            Deque<String> toVisit = new ArrayDeque<>(found);
            while (!toVisit.isEmpty()) {
                targetsOf(toVisit.remove()).stream().filter(found::add).forEach(toVisit::add);
            }
            return found;
        });
    }

    private Set<String> targetsOf(String service) {
        return targets.computeIfAbsent(service, caller -> {
            Set<String> all = new HashSet<>(suspectTargets.apply(caller));
            all.addAll(alertingTargets.getOrDefault(caller, Set.of()));
            return all;
        });
    }
}
