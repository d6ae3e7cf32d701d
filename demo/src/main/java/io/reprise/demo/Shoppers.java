package io.reprise.demo;

import java.io.IOException;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Steady traffic from outside the fleet, with no agent and no retries, and what comes of it. */
final class Shoppers {
    private static final int WINDOW_SECONDS = 3;

    private final Shop shop;
    private final HttpClient browser = Http.client();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Semaphore room = new Semaphore(200);
    private final AtomicLong calls = new AtomicLong();
    private final AtomicLong served = new AtomicLong();
    private final AtomicLong failed = new AtomicLong();
    private final Deque<Totals> history = new ArrayDeque<>();

    Shoppers(Shop shop) {
        this.shop = shop;
    }

    void start() {
        Demo.every(Duration.ofSeconds(1), this::sample);
        Demo.every(Duration.ofMillis(20), () -> arrive(this::browse));
        Demo.every(Duration.ofMillis(8), () -> arrive(shop.search::find));
        Demo.every(Duration.ofMillis(200), () -> arrive(() -> send("POST", "/checkout")));
    }

    /** Shoppers arrive on time, however long the others are kept waiting. */
    private void arrive(Runnable visit) {
        if (room.tryAcquire()) {
            threads.execute(() -> {
                visit.run();
                room.release();
            });
        }
    }

    private void browse() {
        calls.incrementAndGet();
        int product = 1 + ThreadLocalRandom.current().nextInt(Inventory.PRODUCTS);
        AtomicLong outcome = send("GET", "/products/" + product) ? served : failed;
        outcome.incrementAndGet();
    }

    private boolean send(String method, String path) {
        try {
            return shop.edge.call(browser, method, path) < 400;
        } catch (IOException | InterruptedException unanswered) {
            return false;
        }
    }

    private synchronized void sample() {
        history.addLast(new Totals(calls.get(), shop.inventory.attempts.get(), served.get(), failed.get()));
        if (history.size() > WINDOW_SECONDS + 1) {
            history.removeFirst();
        }
    }

    /** Calls for a product over the last few seconds, or null until there are some. */
    synchronized @Nullable Reading reading() {
        Totals from = history.peekFirst();
        Totals to = history.peekLast();
        if (from == null || to == null || to.calls == from.calls || to.answered() == from.answered()) {
            return null;
        }
        double made = to.calls - from.calls;
        return new Reading(
                made / (history.size() - 1),
                (to.attempts - from.attempts) / made,
                (double) (to.served - from.served) / (to.answered() - from.answered()));
    }

    record Reading(double callsPerSecond, double attemptsPerCall, double success) {}

    private record Totals(long calls, long attempts, long served, long failed) {
        long answered() {
            return served + failed;
        }
    }
}
