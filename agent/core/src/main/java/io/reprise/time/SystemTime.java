package io.reprise.time;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Instant;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;

/**
 * Shared by every agent in the process and never shut down, so a call that is waiting when its agent closes still
 * finishes.
 */
final class SystemTime implements Timekeeper {
    static final SystemTime INSTANCE = new SystemTime();

    private static final long ORIGIN = System.nanoTime();
    private static final int IDLE_SECONDS = 2;

    private final Timers timers = new Timers(this, IDLE_SECONDS);

    private SystemTime() {}

    @Override
    public long nanos() {
        return System.nanoTime() - ORIGIN;
    }

    @Override
    public Instant now() {
        return Instant.now();
    }

    @Override
    public void sleep(long nanos) throws InterruptedException {
        NANOSECONDS.sleep(nanos);
    }

    @Override
    public Timer schedule(long delayNanos, Runnable task) {
        return timers.schedule(delayNanos, task);
    }

    @Override
    public void execute(Runnable task) {
        Threads.WORKERS.execute(task);
    }

    /** Loaded on first use: blocking calls need no workers. */
    private static final class Threads {
        static final ForkJoinPool WORKERS = workers();

        /** A fork-join pool adds a thread when a callback joins another future, where a fixed pool would deadlock. */
        private static ForkJoinPool workers() {
            int parallelism = Math.max(16, Runtime.getRuntime().availableProcessors());
            return new ForkJoinPool(
                    parallelism,
                    Threads::worker,
                    null,
                    true,
                    0,
                    parallelism + 256,
                    1,
                    full -> true,
                    IDLE_SECONDS,
                    SECONDS);
        }

        private static ForkJoinWorkerThread worker(ForkJoinPool pool) {
            ForkJoinWorkerThread thread = ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(pool);
            thread.setName("reprise-worker");
            return thread;
        }
    }
}
