package io.reprise.server.loop;

import java.util.concurrent.TimeUnit;

/** Keeps one party to half of a thread's time, by matching its work with as much rest. Quiet time is not saved up. */
public final class HalfTime {
    private final long burstNanos;

    /** When the work so far will have been matched. */
    private long restedAt;

    /** @param burstNanos how far ahead of its share it may get before it has to wait */
    public HalfTime(long burstNanos, long now) {
        this.burstNanos = burstNanos;
        restedAt = now;
    }

    /** Charges work that begins, or began, at {@code start}. */
    public synchronized void charge(long start, long nanos) {
        restedAt = start + Math.max(0, restedAt - start) + 2 * nanos;
    }

    /** 0 if it may work now. */
    public synchronized long millisToWait(long now) {
        long ahead = restedAt - now - burstNanos;
        return ahead > 0 ? TimeUnit.NANOSECONDS.toMillis(ahead) + 1 : 0;
    }
}
