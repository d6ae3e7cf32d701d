package io.reprise.server.policy.lint;

import io.reprise.server.history.History;
import io.reprise.server.history.Resolution;
import io.reprise.server.history.Step;
import io.reprise.server.history.Totals;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.RouteEntry;
import io.reprise.server.traffic.RouteId;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the fleet's history says, read once so that linting needs only memory. It never changes afterwards. */
public final class Usage {
    public static final Usage NONE = new Usage(new Totals(), new Totals());

    /** How long something must have been written, and watched, before its silence means anything. */
    static final Duration SETTLED = Duration.ofMinutes(10);

    private static final Duration DAY = Duration.ofDays(1);
    private static final Duration WEEK = Duration.ofDays(7);

    private final Totals week;
    private final Totals day;
    private final Map<String, Map<String, Map<String, Counts>>> byCallerTargetAndOperation = new HashMap<>();
    private final Map<String, Long> callsByCaller = new HashMap<>();
    private final Map<RouteId, Watched> watched = new HashMap<>();

    private Usage(Totals week, Totals day) {
        this.week = week;
        this.day = day;
        week.byOperation().forEach((id, counts) -> {
            byCallerTargetAndOperation
                    .computeIfAbsent(id.route().caller(), first -> new HashMap<>())
                    .computeIfAbsent(id.route().target(), first -> new HashMap<>())
                    .put(id.operation(), counts);
            callsByCaller.merge(id.route().caller(), counts.get(Counter.CALLS), Long::sum);
        });
    }

    public static Usage gather(History history, Catalog stored, Instant now) {
        Instant end = now.plusSeconds(1);
        Usage usage = new Usage(history.totals(null, now.minus(WEEK), end), history.totals(null, now.minus(DAY), end));
        Map<RouteId, Counts> today = usage.day.byRoute();
        stored.services().forEach((caller, service) -> {
            Revision change = stored.lastChange(new EntryId(Kind.SERVICE, caller));
            Duration age = change == null ? Duration.ZERO : Duration.between(change.time(), now);
            if (age.compareTo(SETTLED) < 0) {
                return;
            }
            service.allCalls().forEach((target, entry) -> {
                RouteId route = new RouteId(caller, target);
                Map<String, Counts> seen = usage.operations(route);
                boolean anyIdle = !seen.isEmpty()
                        && !seen.keySet().containsAll(entry.allOperations().keySet());
                // Agents count an operation only once it is written, and sums reach back further than they are asked
                // to.
                Collection<Counts> since = List.of();
                if (anyIdle && age.compareTo(WEEK.plus(DAY)) > 0) {
                    since = seen.values();
                } else if (anyIdle && age.compareTo(DAY.plusHours(1)) > 0) {
                    since = Stream.ofNullable(today.get(route)).toList();
                } else if (anyIdle) {
                    since = history.steps(route, null, Resolution.SECOND, now.minus(SETTLED), end).stream()
                            .map(Step::counts)
                            .toList();
                }
                usage.watched.put(route, new Watched(entry, calls(since)));
            });
        });
        return usage;
    }

    static long calls(Collection<Counts> counts) {
        return counts.stream().mapToLong(each -> each.get(Counter.CALLS)).sum();
    }

    Set<String> callers() {
        return byCallerTargetAndOperation.keySet();
    }

    Set<String> targetsOf(String caller) {
        return byCallerTargetAndOperation.getOrDefault(caller, Map.of()).keySet();
    }

    /** The week's counts, by operation. */
    Map<String, Counts> operations(RouteId route) {
        return byCallerTargetAndOperation.getOrDefault(route.caller(), Map.of()).getOrDefault(route.target(), Map.of());
    }

    long callsFrom(String caller) {
        return callsByCaller.getOrDefault(caller, 0L);
    }

    /** For how much of the week some agent of a service was in touch. */
    Duration heard(String service) {
        return Duration.ofSeconds(week.secondsHeard(service));
    }

    Totals day() {
        return day;
    }

    /** Null unless the route has been written for long enough to be judged. */
    @Nullable
    Watched watched(RouteId route) {
        return watched.get(route);
    }

    /** @param calls at least how many the route has had under this entry, if one of its operations had none */
    record Watched(RouteEntry entry, long calls) {}
}
