package io.reprise.server.traffic;

import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The fleet's recent counts. Past a limit on series, for a service and in all, further targets and operations are
 * counted together under {@link io.reprise.telemetry.Sample#OVERFLOW}. Safe for concurrent use.
 */
public final class Traffic {
    public static final int KEPT_SECONDS = 15 * 60;
    static final int MOST_SERIES = 20_000;

    /** Long enough for the reads made every second to find their seconds unpacked. */
    private static final int UNPACKED_SECONDS = 12;

    private final InstantSource clock;
    private final Semaphore room = new Semaphore(MOST_SERIES);
    private final Map<String, ServiceTraffic> services = new ConcurrentHashMap<>();
    private final Set<RouteId> retrying = ConcurrentHashMap.newKeySet();

    public Traffic(InstantSource clock) {
        this.clock = clock;
    }

    /** Counts a report, unless it was counted before or is too old to keep. Returns whether it did. */
    public boolean record(Report report) {
        return report.at().getEpochSecond() >= now() - KEPT_SECONDS
                && of(report.service()).record(report, retrying::add);
    }

    /** Notes that an agent was in touch from one moment to another, so that no report then means no calls. */
    public void heard(String service, Instant from, Instant to) {
        of(service).heard(from.getEpochSecond(), to.getEpochSecond());
    }

    /** Packs and forgets. To be called every few seconds. */
    public void age() {
        long now = now();
        services.values().forEach(service -> service.age(now - UNPACKED_SECONDS, now - KEPT_SECONDS));
    }

    /**
     * A route's counts for each second, null where no agent of the caller was in touch.
     *
     * @param operation null for all of them
     * @param from in seconds since the epoch
     */
    public @Nullable Counts[] seconds(RouteId route, @Nullable String operation, long from, int length) {
        @Nullable Counts[] sums = new Counts[length];
        ServiceTraffic service = services.get(route.caller());
        if (service != null) {
            service.addTo(sums, from, route.target(), operation);
        }
        return sums;
    }

    /**
     * A route's counts over the latest {@code span}, which on a quiet route is stretched until it holds enough calls.
     *
     * @param earliest where stretching stops
     */
    public Counts latest(RouteId route, Duration span, long enoughCalls, Instant earliest) {
        long now = now();
        long first = Math.max(earliest.getEpochSecond(), now - KEPT_SECONDS);
        Counts sum = new Counts();
        for (long last = now; last >= first; ) {
            long from = Math.max(first, last - last % Series.RUN);
            @Nullable Counts[] run = seconds(route, null, from, (int) (last - from + 1));
            for (; last >= from; last--) {
                Counts counts = run[(int) (last - from)];
                if (counts != null) {
                    sum.add(counts);
                }
                if (now - last >= span.toSeconds() && sum.get(Counter.CALLS) >= enoughCalls) {
                    return sum;
                }
            }
        }
        return sum;
    }

    /** The routes that have wanted a retry since this was last asked: the only ones that can have begun to spike. */
    public Set<RouteId> takeRetrying() {
        Set<RouteId> taken = new HashSet<>(retrying);
        retrying.removeAll(taken);
        return taken;
    }

    public Set<String> targets(String caller) {
        ServiceTraffic service = services.get(caller);
        return service == null ? Set.of() : service.targets();
    }

    /** Sorted. The empty name stands for calls that name none. */
    public Set<String> operations(RouteId route) {
        ServiceTraffic service = services.get(route.caller());
        return service == null ? Set.of() : service.operations(route.target());
    }

    /** Each series' running total. One that is idle for as long as seconds are kept starts again from zero. */
    public List<Total> totals() {
        List<Total> totals = new ArrayList<>();
        services.values().forEach(service -> service.totals(totals::add));
        return totals;
    }

    private ServiceTraffic of(String service) {
        return services.computeIfAbsent(service, name -> new ServiceTraffic(name, room));
    }

    private long now() {
        return clock.instant().getEpochSecond();
    }

    public record Total(RouteId route, String operation, Counts counts) {}
}
