package io.reprise.bench.footprint;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RetryPolicy;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import io.reprise.Reprise;
import io.reprise.Retrier;
import io.reprise.policy.Backoff;
import io.reprise.snapshot.Lease;
import java.net.ConnectException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Leaves calls waiting for their first retry, and prints the bytes that each holds and the threads that all do. */
public final class WaitingProbe {
    private static final Duration WAIT = Duration.ofMinutes(5);

    /** Shared, as a stack trace for each would be the same for every library and hide the rest. */
    @SuppressWarnings("StaticAssignmentOfThrowable")
    private static final ConnectException REFUSED = new ConnectException("Connection refused");

    private static final AtomicInteger ATTEMPTS = new AtomicInteger();
    private static final Logger LOG = Logger.getLogger("io.reprise");

    private WaitingProbe() {}

    public static void main(String[] args) throws InterruptedException {
        LOG.setLevel(Level.WARNING);
        int count = Integer.parseInt(args[1]);
        int threadsBefore = Usage.threads();
        Supplier<CompletableFuture<String>> library = library(args[0]);
        List<CompletableFuture<String>> calls = new ArrayList<>(count + 1);
        // The first call loads the library's classes.
        start(1, library, calls);
        long heapBefore = Usage.heapBytes();
        start(count, library, calls);
        double bytes = (Usage.heapBytes() - heapBefore) / (double) count;
        if (calls.stream().anyMatch(CompletableFuture::isDone) || ATTEMPTS.get() != calls.size()) {
            System.err.println("Not every call through " + args[0] + " is waiting for its first retry");
            System.exit(1);
        }
        System.out.println(bytes + " " + (Usage.threads() - threadsBefore));
        System.exit(0);
    }

    private static void start(
            int count, Supplier<CompletableFuture<String>> library, List<CompletableFuture<String>> calls)
            throws InterruptedException {
        for (int i = 0; i < count; i++) {
            calls.add(library.get());
        }
        // Failsafe makes even first attempts on its scheduler.
        do {
            Thread.sleep(200);
        } while (ATTEMPTS.get() < calls.size());
    }

    private static CompletableFuture<String> attempt() {
        ATTEMPTS.incrementAndGet();
        return CompletableFuture.failedFuture(REFUSED);
    }

    private static Supplier<CompletableFuture<String>> library(String name) {
        ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor();
        return switch (name) {
            case "reprise" -> reprise();
            case "resilience4j" -> {
                Retry retry = Retry.of(
                        "inventory", RetryConfig.custom().waitDuration(WAIT).build());
                yield () -> retry.executeCompletionStage(scheduler, WaitingProbe::attempt)
                        .toCompletableFuture();
            }
            case "failsafe" -> {
                FailsafeExecutor<String> failsafe = Failsafe.with(
                                RetryPolicy.<String>builder().withDelay(WAIT).build())
                        .with(scheduler);
                yield () -> failsafe.getStageAsync(WaitingProbe::attempt);
            }
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static Supplier<CompletableFuture<String>> reprise() {
        Reprise reprise = Reprise.builder()
                .service("orders")
                .policy(
                        "inventory",
                        policy -> policy.backoff(Backoff.fixed(WAIT)).retryWindow(WAIT.multipliedBy(2)))
                .build();
        // No budget allows this many retries, so they have the brake's leave to exceed it.
        reprise.engine().accept(new Lease("inventory", "", Lease.Verdict.HELPFUL, true, true, WAIT));
        Retrier inventory = reprise.target("inventory");
        return () -> inventory.callAsync(WaitingProbe::attempt);
    }
}
