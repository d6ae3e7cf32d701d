package io.reprise.bench.faults;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;

final class Waits {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private Waits() {}

    /** Returns how many seconds it took. A request that fails counts as not yet. */
    static double until(String what, Callable<Boolean> condition) throws Exception {
        long start = System.nanoTime();
        IOException last = null;
        while (secondsSince(start) < PATIENCE.toSeconds()) {
            try {
                if (condition.call()) {
                    return secondsSince(start);
                }
            } catch (IOException e) {
                last = e;
            }
            Thread.sleep(25);
        }
        throw new IllegalStateException("Gave up waiting until " + what + (last == null ? "" : ": " + last), last);
    }

    static double secondsSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }

    static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
