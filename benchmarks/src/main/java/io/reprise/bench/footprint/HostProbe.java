package io.reprise.bench.footprint;

import io.reprise.Reprise;
import io.reprise.call.Work;
import java.time.Duration;

/**
 * An application that starts an agent from its environment and calls each of its routes. It prints the milliseconds to
 * {@code build()} and to the first policy, and the threads and bytes that the idle agent holds.
 */
public final class HostProbe {
    /** Longer than a thread that start-up needed lingers. */
    private static final long SETTLE_MILLIS = 3000;

    /** Sampled for as long as it takes to send a heartbeat. */
    private static final int SAMPLES = 30;

    private HostProbe() {}

    public static void main(String[] args) throws InterruptedException {
        int threadsBefore = Usage.threads();
        long heapBefore = Usage.heapBytes();
        long start = System.nanoTime();
        try (Reprise reprise = Reprise.builder().build()) {
            long built = System.nanoTime();
            if (!reprise.awaitPolicies(Duration.ofSeconds(30))) {
                throw new IllegalStateException("No policies: " + reprise.status());
            }
            long ready = System.nanoTime();
            Work<String, RuntimeException> work = () -> "in stock";
            for (int i = 0; i < Integer.parseInt(args[0]); i++) {
                reprise.target("service-" + i).call(work);
            }
            Thread.sleep(SETTLE_MILLIS);
            int threads = 0;
            for (int i = 0; i < SAMPLES; i++) {
                threads = Math.max(threads, Usage.threads() - threadsBefore);
                Thread.sleep(100);
            }
            long heap = Usage.heapBytes() - heapBefore;
            System.out.println((built - start) / 1e6 + " " + (ready - start) / 1e6 + " " + threads + " " + heap);
        }
    }
}
