package io.reprise.bench.alert;

import io.reprise.Retrier;
import java.net.ConnectException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/** One trial's traffic. It goes through an agent, and is counted as an application would count it for Prometheus. */
final class Route {
    private static final double FAILURE_RATE = 0.5;
    private static final int CALLS_PER_SECOND = 50;

    private final String target;
    private final Retrier retrier;
    private final LongAdder attempts = new LongAdder();
    private final LongAdder failures = new LongAdder();
    private final AtomicInteger scrapes = new AtomicInteger();
    private volatile long stepNanos;
    private volatile boolean stepPlanned;

    Route(String target, Retrier retrier) {
        this.target = target;
        this.retrier = retrier;
    }

    /** Poisson arrivals on every route. */
    static void callUntilInterrupted(List<Route> routes) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        long due = System.nanoTime();
        while (!Thread.currentThread().isInterrupted()) {
            due += (long) (random.nextExponential() * 1e9 / (CALLS_PER_SECOND * routes.size()));
            LockSupport.parkNanos(due - System.nanoTime());
            routes.get(random.nextInt(routes.size())).call();
        }
    }

    String target() {
        return target;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Callers do not wait, and failures are the point.
    void call() {
        retrier.callAsync(() -> {
            attempts.increment();
            if (stepPlanned
                    && System.nanoTime() - stepNanos >= 0
                    && ThreadLocalRandom.current().nextDouble() < FAILURE_RATE) {
                failures.increment();
                return CompletableFuture.<String>failedFuture(new ConnectException());
            }
            return CompletableFuture.completedFuture("ok");
        });
    }

    void startFailingAt(long nanos) {
        stepNanos = nanos;
        stepPlanned = true;
    }

    double secondsFromStepTo(long nanos) {
        if (nanos - stepNanos < 0) {
            throw new IllegalStateException("An alert on " + target + " came before its failures did.");
        }
        return (nanos - stepNanos) / 1e9;
    }

    String scrape() {
        scrapes.incrementAndGet();
        return "attempts_total %d\nfailures_total %d\n".formatted(attempts.sum(), failures.sum());
    }

    int scrapes() {
        return scrapes.get();
    }
}
