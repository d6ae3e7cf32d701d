package io.reprise.rabbitmq;

/**
 * How long one channel may still wait: half the broker's timeout, less its recent waits. No delivery outlives that
 * timeout, so a wait counts for the period of that length in which it ended and for the next, and is then forgotten.
 */
final class Ration {
    private final long timeoutNanos;
    private long periodStart;
    private long thisPeriod;
    private long lastPeriod;

    Ration(long timeoutNanos, long now) {
        this.timeoutNanos = timeoutNanos;
        periodStart = now;
    }

    synchronized long leftNanos(long now) {
        forgetOldWaits(now);
        return timeoutNanos / 2 - thisPeriod - lastPeriod;
    }

    synchronized void spend(long from, long now) {
        forgetOldWaits(now);
        thisPeriod += now - from;
    }

    private void forgetOldWaits(long now) {
        long periods = (now - periodStart) / timeoutNanos;
        if (periods > 0) {
            lastPeriod = periods == 1 ? thisPeriod : 0;
            thisPeriod = 0;
            periodStart += periods * timeoutNanos;
        }
    }
}
