package io.reprise.server.alert;

import io.reprise.telemetry.Sample;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** The routes that have had traffic, with their baselines. Past a limit, a caller's new targets count as one. */
final class Routes {
    private static final int MOST = 20_000;
    private static final int MOST_PER_CALLER = 2_000;

    private final Map<String, Map<String, Route>> byCaller = new HashMap<>();
    private final Map<String, Long> lastAlertByTarget = new HashMap<>();
    private int count;

    record Route(Subject subject, Baseline baseline) {}

    Route get(String caller, String target) {
        Map<String, Route> targets = byCaller.computeIfAbsent(caller, first -> new HashMap<>());
        Route known = targets.get(target);
        if (known != null) {
            return known;
        }
        boolean hasRoom = count < MOST && targets.size() < MOST_PER_CALLER;
        return targets.computeIfAbsent(hasRoom ? target : Sample.OVERFLOW, name -> {
            count++;
            return new Route(
                    new Subject(caller, name, null), new Baseline(() -> lastAlertByTarget.getOrDefault(name, 0L)));
        });
    }

    Collection<Route> from(String caller) {
        return byCaller.getOrDefault(caller, Map.of()).values();
    }

    /** Keeps the present out of the baselines of all a target's callers, alerting or not. */
    void freeze(String target, long now) {
        lastAlertByTarget.put(target, now);
    }

    void forgetIdle(long now) {
        long before = now - Baseline.MEMORY.multipliedBy(4).toMillis();
        byCaller.values()
                .forEach(targets ->
                        targets.values().removeIf(route -> route.baseline().lastActive() < before));
        byCaller.values().removeIf(Map::isEmpty);
        lastAlertByTarget.values().removeIf(at -> at < before);
        count = byCaller.values().stream().mapToInt(Map::size).sum();
    }
}
