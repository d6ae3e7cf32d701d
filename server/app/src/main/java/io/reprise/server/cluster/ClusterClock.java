package io.reprise.server.cluster;

import io.reprise.server.time.SteadyTime;
import jakarta.enterprise.inject.Typed;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * The time that all nodes agree on: PostgreSQL's, carried forward between readings by the monotonic clock. On H2 it is
 * never set, and is the system's. It gives whole milliseconds, which survive a trip through the database or the wire.
 */
@Singleton
@Typed(ClusterClock.class)
public final class ClusterClock extends Clock {
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final long TOLERANCE_MILLIS = 10;

    private volatile @Nullable Reading reading;
    private volatile SteadyTime steady = new SteadyTime(this::claimedMillis, System::nanoTime);

    /** Takes a time that was read at some moment between two of {@link System#nanoTime()}. */
    void set(Instant time, long askedNanos, long answeredNanos) {
        Reading last = reading;
        long millis = time.toEpochMilli();
        // A slow answer says little, so the clock is moved only by one that proves it wrong.
        if (last == null
                || millis < last.at(askedNanos) - TOLERANCE_MILLIS
                || millis > last.at(answeredNanos) + TOLERANCE_MILLIS) {
            reading = new Reading(millis, askedNanos + (answeredNanos - askedNanos) / 2);
        }
        // Going over to the database's time is no jump.
        if (last == null) {
            steady = new SteadyTime(this::claimedMillis, System::nanoTime);
        }
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(steady.millis());
    }

    private long claimedMillis() {
        Reading last = reading;
        return last == null ? System.currentTimeMillis() : last.at(System.nanoTime());
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return Clock.offset(Clock.tickMillis(zone), Duration.between(Instant.now(), instant()));
    }

    private record Reading(long millis, long nanos) {
        long at(long otherNanos) {
            return millis + (otherNanos - nanos) / NANOS_PER_MILLI;
        }
    }
}
