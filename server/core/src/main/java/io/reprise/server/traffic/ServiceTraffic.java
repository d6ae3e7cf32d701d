package io.reprise.server.traffic;

import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one service's agents have reported. Each service has its own lock, so that none waits for another. */
final class ServiceTraffic {
    static final int MOST_SERIES = 2_000;
    private static final int MOST_INSTANCES = 50_000;

    /** A little longer than what is kept, so that the present never overwrites the oldest second. */
    private static final int RING = Traffic.KEPT_SECONDS + 60;

    private final String service;
    private final Semaphore room;
    private final Map<String, Map<String, Series>> byTargetAndOperation = new HashMap<>();
    private final Map<String, Counted> instances = new LinkedHashMap<>(16, 0.75f, true);
    private final int[] heard = new int[RING];
    private int seriesCount;

    /** @param room one permit for each series that the whole server may still add */
    ServiceTraffic(String service, Semaphore room) {
        this.service = service;
        this.room = room;
    }

    synchronized boolean record(Report report, Consumer<RouteId> retrying) {
        long second = report.second();
        Counted counted = instances.get(report.instance());
        if (counted != null && report.sequence() <= counted.sequence()) {
            return false;
        }
        instances.put(report.instance(), new Counted(report.sequence(), second));
        if (instances.size() > MOST_INSTANCES) {
            instances.remove(instances.keySet().iterator().next());
        }
        heard(second, second);
        for (Sample sample : report.samples()) {
            String target =
                    byTargetAndOperation.containsKey(sample.target()) || hasRoom() ? sample.target() : Sample.OVERFLOW;
            seriesOf(target, sample.operation()).add(second, sample.counts());
            if (sample.counts().retriesWanted() > 0) {
                retrying.accept(new RouteId(service, target));
            }
        }
        return true;
    }

    private boolean hasRoom() {
        return seriesCount < MOST_SERIES && room.availablePermits() > 0;
    }

    private Series seriesOf(String target, String operation) {
        Map<String, Series> operations = byTargetAndOperation.computeIfAbsent(target, name -> new HashMap<>());
        Series series = operations.get(operation);
        if (series != null) {
            return series;
        }
        boolean admitted = !operation.equals(Sample.OVERFLOW) && seriesCount < MOST_SERIES && room.tryAcquire();
        seriesCount += admitted ? 1 : 0;
        return operations.computeIfAbsent(admitted ? operation : Sample.OVERFLOW, name -> new Series());
    }

    synchronized void heard(long first, long last) {
        for (long second = Math.max(first, last - Traffic.KEPT_SECONDS); second <= last; second++) {
            heard[Math.floorMod(second, RING)] = (int) second;
        }
    }

    synchronized void addTo(@Nullable Counts[] sums, long from, String target, @Nullable String operation) {
        byTargetAndOperation.getOrDefault(target, Map.of()).forEach((name, series) -> {
            if (operation == null || operation.equals(name)) {
                series.addTo(sums, from);
            }
        });
        for (int i = 0; i < sums.length; i++) {
            if (sums[i] == null && heard[Math.floorMod(from + i, RING)] == (int) (from + i)) {
                sums[i] = new Counts();
            }
        }
    }

    synchronized Set<String> targets() {
        return Set.copyOf(byTargetAndOperation.keySet());
    }

    synchronized Set<String> operations(String target) {
        return new TreeSet<>(byTargetAndOperation.getOrDefault(target, Map.of()).keySet());
    }

    synchronized void totals(Consumer<Traffic.Total> each) {
        byTargetAndOperation.forEach((target, operations) -> operations.forEach((operation, series) ->
                each.accept(new Traffic.Total(new RouteId(service, target), operation, series.total()))));
    }

    synchronized void age(long packBefore, long forgetBefore) {
        instances.values().removeIf(counted -> counted.second() < forgetBefore);
        for (Map<String, Series> operations : byTargetAndOperation.values()) {
            operations.entrySet().removeIf(each -> {
                boolean empty = !each.getValue().age(packBefore, forgetBefore);
                if (empty && !each.getKey().equals(Sample.OVERFLOW)) {
                    seriesCount--;
                    room.release();
                }
                return empty;
            });
        }
        byTargetAndOperation.values().removeIf(Map::isEmpty);
    }

    private record Counted(long sequence, long second) {}
}
