package io.reprise.server.alert;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.reprise.server.history.History;
import io.reprise.server.history.Resolution;
import io.reprise.server.history.Step;
import io.reprise.server.history.Totals;
import io.reprise.server.traffic.RouteId;
import io.reprise.telemetry.Counts;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What stored history says of the time before a restart.
 *
 * @param calm each route's traffic, less the minutes around the alerts on its target
 * @param services those that made calls in the last hour or two
 */
record Past(Map<RouteId, Calm> calm, Set<String> services) {
    /** Trouble starts a little before its alert. */
    private static final Duration MARGIN = Duration.ofMinutes(2);

    record Calm(Counts counts, long minutes) {}

    static Past read(History history, List<Alert> alerts, Instant now) {
        Instant from = now.minus(Baseline.MEMORY);
        Map<String, List<Alert>> byTarget = alerts.stream()
                .filter(alert -> alert.kind().isShare())
                .collect(groupingBy(alert -> alert.subject().service()));
        Totals totals = history.totals(null, from, now);
        Map<RouteId, Calm> calm = new HashMap<>();
        totals.byRoute().forEach((route, counts) -> {
            List<Alert> trouble = byTarget.get(route.target());
            calm.put(
                    route,
                    trouble == null
                            ? new Calm(counts, totals.secondsHeard(route.caller()) / 60)
                            : sumOutside(trouble, history.steps(route, null, Resolution.MINUTE, from, now)));
        });
        Set<String> services = history.totals(null, now.minus(Duration.ofHours(1)), now).byRoute().keySet().stream()
                .map(RouteId::caller)
                .collect(toSet());
        return new Past(calm, services);
    }

    private static Calm sumOutside(List<Alert> trouble, List<Step> minutes) {
        Counts sum = new Counts();
        long counted = 0;
        for (Step minute : minutes) {
            if (minute.hasData() && trouble.stream().noneMatch(alert -> touches(alert, minute.at()))) {
                sum.add(minute.counts());
                counted++;
            }
        }
        return new Calm(sum, counted);
    }

    private static boolean touches(Alert alert, Instant minute) {
        return minute.isAfter(alert.startedAt().minus(MARGIN))
                && (alert.endedAt() == null || minute.isBefore(alert.endedAt()));
    }
}
