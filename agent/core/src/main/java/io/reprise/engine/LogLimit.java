package io.reprise.engine;

import java.util.concurrent.TimeUnit;

/** Allows a few log lines every ten seconds, and counts the ones it holds back. */
final class LogLimit {
    static final long HELD_BACK = -1;

    private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final int linesPerPeriod;
    private long periodEnd;
    private int left;
    private long heldBack;

    LogLimit(int linesPerPeriod) {
        this.linesPerPeriod = linesPerPeriod;
    }

    /** {@link #HELD_BACK}, or how many lines were held back since the last one allowed. */
    synchronized long ask(long now) {
        if (now >= periodEnd) {
            periodEnd = now + PERIOD_NANOS;
            left = linesPerPeriod;
        }
        if (left == 0) {
            heldBack++;
            return HELD_BACK;
        }
        left--;
        long skipped = heldBack;
        heldBack = 0;
        return skipped;
    }
}
