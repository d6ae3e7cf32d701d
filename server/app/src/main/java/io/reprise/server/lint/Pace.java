package io.reprise.server.lint;

import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Keeps repeated work to a share of the time, by resting in proportion to what it last took. For one thread at a time. */
final class Pace {
    private static final long LONGEST_REST = Duration.ofMinutes(10).toNanos();

    private final int restPerWork;
    private final LongSupplier nanoTime;
    private long dueAt;

    Pace(int restPerWork, LongSupplier nanoTime) {
        this.restPerWork = restPerWork;
        this.nanoTime = nanoTime;
        dueAt = nanoTime.getAsLong();
    }

    boolean isDue() {
        return nanoTime.getAsLong() - dueAt >= 0;
    }

    <T> T run(Supplier<T> work) {
        long began = nanoTime.getAsLong();
        T result = work.get();
        dueAt = began + Math.min((nanoTime.getAsLong() - began) * restPerWork, LONGEST_REST);
        return result;
    }
}
