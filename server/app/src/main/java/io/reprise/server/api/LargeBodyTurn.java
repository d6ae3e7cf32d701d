package io.reprise.server.api;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.RequestScoped;
import java.util.concurrent.Semaphore;

/**
 * Requests with large bodies take turns, from reading the body until the answer is sent. The largest file takes about
 * 70 MB once it is parsed, so a few at once would exhaust a small heap.
 */
@RequestScoped
class LargeBodyTurn {
    private static final int AT_ONCE =
            (int) Math.max(1, Math.min(8, Runtime.getRuntime().maxMemory() >> 28));
    private static final int MOST_WAITING = 64;
    private static final int LONGEST_WAIT_SECONDS = 20;
    private static final Semaphore TURNS = new Semaphore(AT_ONCE, true);

    private boolean taken;

    /** Waits for a turn, or refuses the request with 429. */
    void take() {
        taken = taken
                || (TURNS.getQueueLength() < MOST_WAITING
                        && Uninterruptibles.tryAcquireUninterruptibly(TURNS, LONGEST_WAIT_SECONDS, SECONDS));
        if (!taken) {
            throw ApiException.busy();
        }
    }

    @PreDestroy
    void end() {
        if (taken) {
            TURNS.release();
        }
    }
}
