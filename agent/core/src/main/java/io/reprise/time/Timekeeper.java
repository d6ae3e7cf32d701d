package io.reprise.time;

import java.time.Instant;

/** The agent's only source of time and threads, so that the same code runs in {@link VirtualTime}. */
public interface Timekeeper {
    /** A deadline that never comes. */
    long NEVER = Long.MAX_VALUE;

    /** Real time, on daemon threads that end when idle. */
    static Timekeeper system() {
        return SystemTime.INSTANCE;
    }

    /** Monotonic, and never negative, so readings can be compared with each other and with {@link #NEVER}. */
    long nanos();

    /** The wall clock, for expiries that the server sets. */
    Instant now();

    void sleep(long nanos) throws InterruptedException;

    /** Runs a task that never blocks after a delay. */
    Timer schedule(long delayNanos, Runnable task);

    /** Runs the application's code, which may block, away from the timers. */
    void execute(Runnable task);

    /** A scheduled task. */
    interface Timer {
        void cancel();
    }
}
