package io.reprise.server.telemetry;

import io.reprise.proto.v1.TelemetryProto;
import io.reprise.server.loop.HalfTime;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Keeps each service to half the time of the one thread that counts a cluster's reports. Every node counts them all, so
 * each knows what a service costs everywhere. A report is counted up to a second after it is taken in, which is time
 * enough to take in far too many, so a node charges a deposit for its own at once.
 */
final class FeedShares {
    /** Other nodes' reports come a second's worth at a time, which must not hold back a service within its share. */
    private static final long BURST_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long DEPOSIT_NANOS_PER_SAMPLE = 2_000;

    /** At most 10 MB a second, so that one service cannot fill what a node holds for its next batch. */
    private static final long DEPOSIT_NANOS_PER_BYTE = 50;

    private final LongSupplier nanos;
    private final Map<String, HalfTime> byService = new ConcurrentHashMap<>();

    FeedShares(LongSupplier nanos) {
        this.nanos = nanos;
    }

    void takenIn(String service, TelemetryProto.Report report) {
        charge(service, nanos.getAsLong(), deposit(report));
    }

    /** @param own whether this node took the report in */
    void count(String service, TelemetryProto.Report report, boolean own, Runnable counting) {
        long start = nanos.getAsLong();
        counting.run();
        long deposit = deposit(report);
        charge(service, start, Math.max(nanos.getAsLong() - start, deposit) - (own ? deposit : 0));
    }

    long millisToWait(String service) {
        HalfTime share = byService.get(service);
        return share == null ? 0 : share.millisToWait(nanos.getAsLong());
    }

    private void charge(String service, long start, long cost) {
        byService
                .computeIfAbsent(service, first -> new HalfTime(BURST_NANOS, start))
                .charge(start, cost);
    }

    private static long deposit(TelemetryProto.Report report) {
        return Math.max(
                DEPOSIT_NANOS_PER_SAMPLE * report.getSamplesCount(),
                DEPOSIT_NANOS_PER_BYTE * report.getSerializedSize());
    }
}
