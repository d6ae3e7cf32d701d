package io.reprise.server.traffic;

import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one service's agents have reported. Each service has its own lock, so that none waits for another. */
final class ServiceTraffic {
    static final int MOST_SERIES = 2_000;

    /** A little longer than what is kept, so that the present never overwrites the oldest second. */
    private static final int RING = Traffic.KEPT_SECONDS + 60;

    /** How long a service may go on calling with no inbound request, and still be taken to honour marks. */
    private static final int UNSERVED_SECONDS = 3_600;

    /** Well past the age at which a resent report would still be counted. */
    private static final int SENDERS_KEPT_SECONDS = 2 * Traffic.KEPT_SECONDS;

    private final String service;
    private final Semaphore room;
    private final Semaphore roomForInstances;
    private final Map<String, Map<String, Series>> byTargetAndOperation = new HashMap<>();
    private final Senders senders = new Senders();
    private final Minutes unsaved = new Minutes();
    private final Counts inbound = new Counts();
    private final int[] heard = new int[RING];
    private int seriesCount;
    private long forgottenBefore;
    private long dropped;
    private long lastRequest;
    private long lastCall;

    /** @param room one permit for each series that the whole server may still add */
    ServiceTraffic(String service, Semaphore room, Semaphore roomForInstances) {
        this.service = service;
        this.room = room;
        this.roomForInstances = roomForInstances;
    }

    synchronized boolean record(Report report, long droppedSoFar, long now) {
        long missing = senders.advance(report.instance(), report.sequence(), droppedSoFar, now);
        if (missing == Senders.COUNTED_BEFORE) {
            return false;
        }
        if (report.at().getEpochSecond() < now - Traffic.KEPT_SECONDS) {
            drop(missing + 1, now);
            return false;
        }
        long second = report.second();
        drop(missing, second);
        heard(second, second);
        for (Sample sample : report.samples()) {
            if (sample.target().equals(Sample.INBOUND)) {
                inbound.add(sample.counts());
                unsaved.add(SeriesId.inbound(service), second, sample.counts());
                lastRequest = Math.max(lastRequest, second);
                continue;
            }
            String target =
                    byTargetAndOperation.containsKey(sample.target()) || hasRoom() ? sample.target() : Sample.OVERFLOW;
            Series series = seriesOf(target, sample.operation());
            series.add(second, report.instance(), sample.counts());
            unsaved.add(series.id, second, sample.counts());
            lastCall = Math.max(lastCall, second);
        }
        return true;
    }

    synchronized boolean hasCounted(String instance, long sequence) {
        return senders.hasCounted(instance, sequence);
    }

    private void drop(long reports, long second) {
        if (reports > 0) {
            dropped += reports;
            unsaved.add(SeriesId.dropped(service), second, new Counts().add(Counter.CALLS, reports));
        }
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
        return operations.computeIfAbsent(
                admitted ? operation : Sample.OVERFLOW,
                name -> new Series(new SeriesId(new RouteId(service, target), name), roomForInstances));
    }

    synchronized void heard(long first, long last) {
        for (long second = Math.max(first, last - Traffic.KEPT_SECONDS); second <= last; second++) {
            if (heard[Math.floorMod(second, RING)] != (int) second) {
                heard[Math.floorMod(second, RING)] = (int) second;
                unsaved.add(SeriesId.heard(service), second, new Counts().add(Counter.CALLS, 1));
            }
        }
    }

    synchronized void connected(String instance, String host, long now) {
        senders.name(instance, host, now);
    }

    synchronized boolean honoursMarks() {
        return lastRequest > 0 && lastCall - lastRequest <= UNSERVED_SECONDS;
    }

    synchronized void unsaved(Minutes.Visitor visitor) {
        unsaved.forEach(visitor);
    }

    synchronized Bookmark takeUnsaved(Minutes.Visitor visitor) {
        unsaved.forEach(visitor);
        unsaved.clear();
        return new Bookmark(senders.sequences(), lastRequest, lastCall);
    }

    synchronized void restore(Bookmark bookmark, long now) {
        bookmark.sequences().forEach((instance, sequence) -> senders.advance(instance, sequence, 0, now));
        lastRequest = Math.max(lastRequest, bookmark.lastRequest());
        lastCall = Math.max(lastCall, bookmark.lastCall());
    }

    synchronized List<Traffic.Instance> instances(String target, @Nullable String operation, long from, long to) {
        Map<String, Counts> sums = new HashMap<>();
        forEach(
                target,
                operation,
                series -> series.instances.forEach(
                        from,
                        to,
                        (instance, counts) -> sums.computeIfAbsent(instance, first -> new Counts())
                                .add(counts)));
        return sums.entrySet().stream()
                .map(each -> new Traffic.Instance(each.getKey(), senders.hostOf(each.getKey()), each.getValue()))
                .toList();
    }

    private void forEach(String target, @Nullable String operation, Consumer<Series> each) {
        byTargetAndOperation.getOrDefault(target, Map.of()).forEach((name, series) -> {
            if (operation == null || operation.equals(name)) {
                each.accept(series);
            }
        });
    }

    synchronized void addTo(@Nullable Counts[] sums, long from, String target, @Nullable String operation) {
        Tape.Visitor adder = (second, counts) -> {
            Counts sum = sums[(int) (second - from)];
            sums[(int) (second - from)] = (sum == null ? new Counts() : sum).add(counts);
        };
        forEach(target, operation, series -> series.forEach(from, from + sums.length, adder));
        for (int i = 0; i < sums.length; i++) {
            if (sums[i] == null && wasHeard(from + i)) {
                sums[i] = new Counts();
            }
        }
    }

    synchronized int forEachSecond(String target, long from, int length, Tape.Visitor visitor) {
        forEach(target, null, series -> series.forEach(from, from + length, visitor));
        int seconds = 0;
        for (int i = 0; i < length; i++) {
            seconds += wasHeard(from + i) ? 1 : 0;
        }
        return seconds;
    }

    private boolean wasHeard(long second) {
        return second >= forgottenBefore && heard[Math.floorMod(second, RING)] == (int) second;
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

    synchronized void instanceTotals(Consumer<Traffic.InstanceTotal> each) {
        byTargetAndOperation
                .values()
                .forEach(operations -> operations.values().forEach(series -> series.instances.totals(series.id, each)));
    }

    synchronized Traffic.ServiceTotal ownTotal() {
        return new Traffic.ServiceTotal(service, inbound.get(Counter.CALLS), inbound.get(Counter.RETRIES), dropped);
    }

    synchronized void age(long packBefore, long now) {
        long forgetBefore = now - Traffic.KEPT_SECONDS;
        forgottenBefore = forgetBefore / Series.RUN * Series.RUN;
        senders.forgetBefore(now - SENDERS_KEPT_SECONDS);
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
}
