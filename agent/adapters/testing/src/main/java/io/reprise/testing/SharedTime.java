package io.reprise.testing;

import io.reprise.time.Timekeeper;
import io.reprise.time.VirtualTime;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Virtual time that a client's own threads can share with the test's. */
final class SharedTime implements Timekeeper {
    private final VirtualTime time = new VirtualTime();
    private final Lock lock = new ReentrantLock();

    /** When each asynchronous backoff ends. Timeouts are left out, so that skipping ahead cuts no attempt short. */
    private final BlockingQueue<Long> backoffEnds = new PriorityBlockingQueue<>();

    /** A retry is announced on the thread that then waits for it, or schedules it. */
    @SuppressWarnings("ThreadLocalUsage") // It belongs to one agent, and is removed as soon as it is read.
    private final ThreadLocal<@Nullable Duration> announced = new ThreadLocal<>();

    void expectBackoff(Duration delay) {
        announced.set(delay);
    }

    /** Returns after a moment if there is none. */
    void skipNextBackoff() throws InterruptedException {
        Long end = backoffEnds.poll(1, TimeUnit.MILLISECONDS);
        if (end != null) {
            advance(Duration.ofNanos(Math.max(0, end - nanos())));
        }
    }

    void advance(Duration duration) {
        locked(() -> {
            time.advance(duration);
            return duration;
        });
    }

    @Override
    public long nanos() {
        return locked(time::nanos);
    }

    @Override
    public Instant now() {
        return locked(time::now);
    }

    @Override
    public void sleep(long nanos) throws InterruptedException {
        announced.remove();
        advance(Duration.ofNanos(nanos));
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    @Override
    public Timer schedule(long delayNanos, Runnable task) {
        boolean backoff = Duration.ofNanos(delayNanos).equals(announced.get());
        announced.remove();
        return locked(() -> {
            Timer timer = time.schedule(delayNanos, () -> unlocked(task));
            if (backoff) {
                backoffEnds.add(time.nanos() + delayNanos);
            }
            return timer;
        });
    }

    @Override
    public void execute(Runnable task) {
        task.run();
    }

    private <T> T locked(Supplier<T> step) {
        lock.lock();
        try {
            return step.get();
        } finally {
            lock.unlock();
        }
    }

    /** A task may wait for another thread that needs the time. */
    @SuppressWarnings("LockNotBeforeTry") // It is the reverse of the usual pair.
    private void unlocked(Runnable task) {
        lock.unlock();
        try {
            task.run();
        } finally {
            lock.lock();
        }
    }
}
