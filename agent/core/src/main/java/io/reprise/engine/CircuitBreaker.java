package io.reprise.engine;

import io.reprise.policy.Breaker;
import java.util.Arrays;

/**
 * Closed, it judges the attempts of the last window. Open, it refuses calls until it is time to probe. It cannot stick:
 * a probe that ends without saying anything of the target hands its permit back, and permits are issued afresh every
 * {@code openFor}, in case probes never end at all.
 *
 * <p>Any thread may ask whether it is closed. The rest is guarded by the lock of its lane's {@link Meter}.
 */
final class CircuitBreaker {
    /** From {@link #admit}. Any positive value is a probe's permit. */
    static final int REFUSED = -1;

    static final int NO_PROBE = 0;

    private static final int BUCKETS = 10;

    final Breaker settings;

    private final long bucketNanos;
    private final long[] attempts = new long[BUCKETS];
    private final long[] faults = new long[BUCKETS];
    private long latestBucket;

    private volatile boolean closed = true;

    /** Counts openings, so that a slow probe from an earlier one is not believed. */
    private int opening;

    private long nextPermitsAt;
    private int permits;
    private int probesPassed;

    CircuitBreaker(Breaker settings) {
        this.settings = settings;
        bucketNanos = settings.window().toNanos() / BUCKETS;
    }

    boolean isClosed() {
        return closed;
    }

    int admit(long now) {
        if (closed) {
            return NO_PROBE;
        }
        if (now >= nextPermitsAt) {
            permits = settings.probes() - probesPassed;
            nextPermitsAt = now + settings.openFor().toNanos();
        }
        if (permits == 0) {
            return REFUSED;
        }
        permits--;
        return opening;
    }

    /** Adds successes that came just after the latest attempt it was told of. */
    void addSuccesses(long count) {
        if (closed) {
            attempts[(int) (latestBucket % BUCKETS)] += count;
        }
    }

    void record(int permit, Health health, long now) {
        if (closed) {
            if (health != Health.EXCUSED) {
                count(health == Health.FAULT, now);
            }
        } else if (permit == opening) {
            switch (health) {
                case FAULT -> open(now);
                case EXCUSED -> permits++;
                case SOUND -> closed = ++probesPassed >= settings.probes();
            }
        }
    }

    private void count(boolean fault, long now) {
        long bucket = Math.max(latestBucket, now / bucketNanos);
        for (long stale = Math.max(latestBucket + 1, bucket - BUCKETS + 1); stale <= bucket; stale++) {
            attempts[(int) (stale % BUCKETS)] = 0;
            faults[(int) (stale % BUCKETS)] = 0;
        }
        latestBucket = bucket;
        attempts[(int) (bucket % BUCKETS)]++;
        if (fault) {
            faults[(int) (bucket % BUCKETS)]++;
            long seen = sum(attempts);
            if (seen >= settings.minCalls() && sum(faults) >= settings.failureRate() * seen) {
                open(now);
            }
        }
    }

    private static long sum(long[] buckets) {
        long sum = 0;
        for (long each : buckets) {
            sum += each;
        }
        return sum;
    }

    private void open(long now) {
        closed = false;
        opening++;
        permits = 0;
        probesPassed = 0;
        nextPermitsAt = now + settings.openFor().toNanos();
        Arrays.fill(attempts, 0);
        Arrays.fill(faults, 0);
    }
}
