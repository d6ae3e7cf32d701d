package io.reprise.server.time;

import java.time.Duration;
import java.time.Instant;
import java.util.function.LongSupplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Follows a clock, but carries on by the monotonic one through a jump, until that has lasted too long to be a slip. */
public final class SteadyTime {
    static final Duration TOLERANCE = Duration.ofSeconds(5);
    static final Duration DOUBTED_FOR = Duration.ofMinutes(5);

    private static final Logger LOG = Logger.getLogger(SteadyTime.class);

    private final LongSupplier claimedMillis;
    private final LongSupplier nanos;

    /** What the monotonic clock lacks of the time, in milliseconds. */
    private volatile long offset;

    private volatile @Nullable Long doubtedSince;

    public SteadyTime(LongSupplier claimedMillis, LongSupplier nanos) {
        this.claimedMillis = claimedMillis;
        this.nanos = nanos;
        offset = claimedMillis.getAsLong() - monotonicMillis();
    }

    public long millis() {
        long claimed = claimedMillis.getAsLong();
        long jump = Math.abs(claimed - monotonicMillis() - offset);
        return jump < 100 && doubtedSince == null ? claimed : reconsider();
    }

    /** Reads both clocks again, since a thread that paused between them would see a jump that is none. */
    private synchronized long reconsider() {
        long monotonic = monotonicMillis();
        long claimed = claimedMillis.getAsLong();
        long steady = monotonic + offset;
        Long since = doubtedSince;
        if (Math.abs(claimed - steady) > TOLERANCE.toMillis()) {
            if (since == null) {
                doubtedSince = monotonic;
                LOG.warnf(
                        "The clock has jumped from %s to %s. The jump is ignored unless it lasts %d minutes, or the server is restarted.",
                        Instant.ofEpochMilli(steady), Instant.ofEpochMilli(claimed), DOUBTED_FOR.toMinutes());
                return steady;
            }
            if (monotonic - since < DOUBTED_FOR.toMillis()) {
                return steady;
            }
            LOG.warn("The clock's jump has lasted, so the time is now taken to be " + Instant.ofEpochMilli(claimed));
        }
        offset = claimed - monotonic;
        doubtedSince = null;
        return claimed;
    }

    private long monotonicMillis() {
        return Math.floorDiv(nanos.getAsLong(), 1_000_000);
    }
}
