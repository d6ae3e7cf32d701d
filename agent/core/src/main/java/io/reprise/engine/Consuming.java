package io.reprise.engine;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/** The life of a consumer that runs on its caller's thread and is stopped from any other. */
public final class Consuming {
    private static final long LONGEST_STOP_SECONDS = 30;

    private final ReentrantLock running = new ReentrantLock();
    private volatile boolean stopped;

    /** Follow it with {@link #end()}, on the same thread. */
    public void begin() {
        // After a stop, whoever holds the lock is only on the way out.
        if (stopped) {
            running.lock();
        } else if (running.isHeldByCurrentThread() || !running.tryLock()) {
            throw new IllegalStateException("This consumer is already running: make one for each thread");
        }
    }

    public void end() {
        running.unlock();
    }

    public boolean isStopping() {
        return stopped || Thread.currentThread().isInterrupted();
    }

    /** Waits a limited time for the consumer to end, unless its own handler is asking. */
    public void stop() {
        stopped = true;
        try {
            if (running.tryLock(LONGEST_STOP_SECONDS, TimeUnit.SECONDS)) {
                running.unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
