package io.reprise.time;

import java.time.Duration;
import java.time.Instant;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Time that passes only when told to, for tests and simulations on one thread. Sleeping advances it, and tasks run on
 * the thread that advances it.
 */
public final class VirtualTime implements Timekeeper {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private final PriorityQueue<Scheduled> queue = new PriorityQueue<>();
    private long nanos;
    private long scheduledSoFar;

    /** Runs every task that falls due, in order. */
    public void advance(Duration duration) {
        long until = nanos + duration.toNanos();
        for (Scheduled next = queue.peek(); next != null && next.due <= until; next = queue.peek()) {
            queue.remove();
            nanos = Math.max(nanos, next.due);
            Runnable task = next.task;
            if (task != null) {
                task.run();
            }
        }
        nanos = Math.max(nanos, until);
    }

    @Override
    public long nanos() {
        return nanos;
    }

    @Override
    public Instant now() {
        return START.plusNanos(nanos);
    }

    @Override
    public void sleep(long duration) throws InterruptedException {
        advance(Duration.ofNanos(duration));
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    @Override
    public Timer schedule(long delayNanos, Runnable task) {
        Scheduled scheduled = new Scheduled(nanos + Math.max(0, delayNanos), scheduledSoFar++, task);
        queue.add(scheduled);
        return scheduled;
    }

    @Override
    public void execute(Runnable task) {
        task.run();
    }

    private static final class Scheduled implements Timer, Comparable<Scheduled> {
        final long due;
        final long order;

        @Nullable
        Runnable task;

        Scheduled(long due, long order, Runnable task) {
            this.due = due;
            this.order = order;
            this.task = task;
        }

        @Override
        public void cancel() {
            task = null;
        }

        @Override
        public int compareTo(Scheduled other) {
            return due != other.due ? Long.compare(due, other.due) : Long.compare(order, other.order);
        }
    }
}
