package io.reprise.server.traffic;

import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fleet's recent counts. Past a limit on series, for a service and in all, further targets and operations are
 * counted together under {@link io.reprise.telemetry.Sample#OVERFLOW}. Safe for concurrent use.
 */
public final class Traffic {
    public static final int KEPT_SECONDS = 15 * 60;
    static final int MOST_SERIES = 20_000;
    static final int MOST_INSTANCE_SERIES = 120_000;

    /** Long enough for the reads made every second to find their seconds unpacked. */
    private static final int UNPACKED_SECONDS = 12;

    private static final int STRETCH_SECONDS = 10;

    private final InstantSource clock;
    private final Semaphore room = new Semaphore(MOST_SERIES);
    private final Semaphore roomForInstances = new Semaphore(MOST_INSTANCE_SERIES);
    private final Map<String, ServiceTraffic> services = new ConcurrentHashMap<>();

    public Traffic(InstantSource clock) {
        this.clock = clock;
    }

    /** Counts a report, unless it was counted before or is too old to keep. Returns whether it did. */
    public boolean record(Report report) {
        return record(report, 0);
    }

    /** The same, given how many reports its agent says it has discarded since it started. */
    public boolean record(Report report, long droppedSoFar) {
        return of(report.service()).record(report, droppedSoFar, now());
    }

    public boolean hasCounted(String service, String instance, long sequence) {
        return of(service).hasCounted(instance, sequence);
    }

    /** Forgets everything. */
    public void clear() {
        services.clear();
        room.release(Math.max(0, MOST_SERIES - room.availablePermits()));
        roomForInstances.release(Math.max(0, MOST_INSTANCE_SERIES - roomForInstances.availablePermits()));
    }

    /** Notes that an instance is connected, now and every so often, so that its last sequence is not forgotten. */
    public void connected(String service, String instance, String host) {
        of(service).connected(instance, host, now());
    }

    /** Notes that an agent was in touch from one moment to another, so that no report then means no calls. */
    public void heard(String service, Instant from, Instant to) {
        of(service).heard(from.getEpochSecond(), to.getEpochSecond());
    }

    /** Packs and forgets. To be called every few seconds. */
    public void age() {
        long now = now();
        services.values().forEach(service -> service.age(now - UNPACKED_SECONDS, now));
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
     * Shows a route's counts without copying them, in no order and perhaps a second in several parts. Returns in how many of
     * the seconds an agent of the caller was in touch.
     */
    public int forEachSecond(RouteId route, long from, int length, Tape.Visitor visitor) {
        ServiceTraffic service = services.get(route.caller());
        return service == null ? 0 : service.forEachSecond(route.target(), from, length, visitor);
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
            long from = Math.max(first, last - last % STRETCH_SECONDS);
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

    /** A route's counts by instance, in the minutes that the period touches, as far back as seconds are kept. */
    public List<Instance> instances(RouteId route, @Nullable String operation, Instant from, Instant to) {
        ServiceTraffic service = services.get(route.caller());
        return service == null
                ? List.of()
                : service.instances(route.target(), operation, from.getEpochSecond(), to.getEpochSecond());
    }

    /** Like {@link #totals()}, for each instance of each series. */
    public List<InstanceTotal> instanceTotals() {
        List<InstanceTotal> totals = new ArrayList<>();
        services.values().forEach(service -> service.instanceTotals(totals::add));
        return totals;
    }

    /** Since this server started. */
    public List<ServiceTotal> serviceTotals() {
        return services.values().stream().map(ServiceTraffic::ownTotal).toList();
    }

    /**
     * Whether an inbound filter serves the service's requests, so that its calls obey the chain's marks. That ends once it has
     * made calls for an hour with no such request.
     */
    public boolean honoursMarks(String name) {
        ServiceTraffic service = services.get(name);
        return service != null && service.honoursMarks();
    }

    /** Shows the minutes counted since {@link #takeUnsaved}: one caller's, or everyone's if it is null. */
    public void unsaved(@Nullable String caller, Minutes.Visitor visitor) {
        (caller == null ? services.values().stream() : Stream.ofNullable(services.get(caller)))
                .forEach(service -> service.unsaved(visitor));
    }

    /** Hands over the minutes counted since the last time, and returns by service exactly how far they go. */
    public Map<String, Bookmark> takeUnsaved(Minutes.Visitor visitor) {
        Map<String, Bookmark> bookmarks = new HashMap<>();
        services.forEach((name, service) -> bookmarks.put(name, service.takeUnsaved(visitor)));
        return bookmarks;
    }

    /** Carries on from where an earlier server had got to. */
    public void restore(Map<String, Bookmark> bookmarks) {
        bookmarks.forEach((name, bookmark) -> of(name).restore(bookmark, now()));
    }

    private ServiceTraffic of(String service) {
        return services.computeIfAbsent(service, name -> new ServiceTraffic(name, room, roomForInstances));
    }

    private long now() {
        return clock.instant().getEpochSecond();
    }

    public record Total(RouteId route, String operation, Counts counts) {}

    /** One agent's counts. Its host is empty if it is not known. */
    public record Instance(String instance, String host, Counts counts) {}

    public record InstanceTotal(SeriesId series, String instance, long calls, long retriesWanted, long failed) {}

    public record ServiceTotal(String service, long requests, long proxyRetries, long droppedReports) {}
}
