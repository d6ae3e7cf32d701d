package io.reprise.engine;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Allows a few log lines every ten seconds, and counts the ones it holds back. */
final class LogLimit {
    static final long HELD_BACK = -1;

    private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final int linesPerPeriod;
    private final AtomicLong heldBack = new AtomicLong();
    private long periodEnd;
    private int left;
    private volatile long fullUntil;

    LogLimit(int linesPerPeriod) {
        this.linesPerPeriod = linesPerPeriod;
    }

    /** {@link #HELD_BACK}, or how many lines were held back since the last one allowed. */
    long ask(long now) {
        if (now >= fullUntil && takeLine(now)) {
            return heldBack.getAndSet(0);
        }
        heldBack.incrementAndGet();
        return HELD_BACK;
    }

    private synchronized boolean takeLine(long now) {
        if (now >= periodEnd) {
            periodEnd = now + PERIOD_NANOS;
            left = linesPerPeriod;
        }
        if (left == 0) {
            fullUntil = periodEnd;
            return false;
        }
        left--;
        return true;
    }
}
