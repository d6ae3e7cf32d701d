package io.reprise.demo;

import io.reprise.call.RetryEvent;
import io.reprise.decision.Reason;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** Shows which policy orders is really under, by making one call to inventory that always fails. */
final class Probe {
    /** Any closer, and probes would drain the route's budget and pass for a retry spike. */
    private static final long GAP_NANOS = Duration.ofMillis(300).toNanos();

    private static final ThreadLocal<Reason> LAST_ENDING = new ThreadLocal<>();

    private final Inventory inventory;
    private final Callable<Integer> failingCall;
    private long nextAt = System.nanoTime();

    Probe(Inventory inventory, Callable<Integer> failingCall) {
        this.inventory = inventory;
        this.failingCall = failingCall;
    }

    /** A listener runs on the thread of the call that it hears about. */
    static void listen(RetryEvent event) {
        if (event instanceof RetryEvent.Failed failed) {
            LAST_ENDING.set(failed.reason());
        }
    }

    synchronized Result run() throws Exception {
        TimeUnit.NANOSECONDS.sleep(nextAt - System.nanoTime());
        nextAt = System.nanoTime() + GAP_NANOS;
        long before = inventory.probeAttempts.get();
        failingCall.call();
        return new Result(
                inventory.probeAttempts.get() - before, LAST_ENDING.get().name().toLowerCase(Locale.ROOT));
    }

    record Result(long attempts, String reason) {}
}
