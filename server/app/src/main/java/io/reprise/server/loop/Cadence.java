package io.reprise.server.loop;

import java.time.Duration;

/**
 * When a repeated task runs next: at a fixed rate, skipping turns that it is late for. After a failure it is also tried
 * in between, ever less often, or one clash with a restore would show in health for a whole period.
 */
final class Cadence {
    private static final long FIRST_RETRY_NANOS = Duration.ofSeconds(1).toNanos();

    private final long periodNanos;

    /** 0 unless the last turn failed. */
    private long retryNanos;

    Cadence(Duration period) {
        periodNanos = period.toNanos();
    }

    void ran(boolean succeeded) {
        retryNanos = succeeded ? 0 : Math.min(periodNanos, Math.max(FIRST_RETRY_NANOS, 2 * retryNanos));
    }

    /** @param elapsedNanos since the moment from which the turns are counted */
    long nanosToNextTurn(long elapsedNanos) {
        long regular = periodNanos - elapsedNanos % periodNanos;
        return retryNanos == 0 ? regular : Math.min(regular, retryNanos);
    }
}
