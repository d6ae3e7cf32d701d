package io.reprise.time;

import java.util.PriorityQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks when they fall due, on one daemon thread that ends when idle. A waiting task takes a quarter of the memory
 * that it would in a {@code ScheduledThreadPoolExecutor}, and cancelling takes no lock: cancelled tasks are swept out
 * whenever the queue has doubled.
 */
final class Timers {
    private static final int FEWEST_SWEPT = 64;

    private final Timekeeper time;
    private final long idleNanos;
    private final Lock lock = new ReentrantLock();
    private final Condition sooner = lock.newCondition();
    private PriorityQueue<Scheduled> queue = new PriorityQueue<>();
    private int sweepAt = FEWEST_SWEPT;
    private boolean running;

    Timers(Timekeeper time, int idleSeconds) {
        this.time = time;
        idleNanos = TimeUnit.SECONDS.toNanos(idleSeconds);
    }

    Timekeeper.Timer schedule(long delayNanos, Runnable task) {
        long now = time.nanos();
        Scheduled scheduled = new Scheduled(now + Math.max(0, Math.min(delayNanos, Timekeeper.NEVER - now)), task);
        lock.lock();
        try {
            if (!running) {
                startThread();
                running = true;
            }
            if (queue.size() >= sweepAt) {
                queue.removeIf(each -> each.task == null);
                sweepAt = FEWEST_SWEPT + 2 * queue.size();
            }
            Scheduled next = queue.peek();
            if (next == null || scheduled.due < next.due) {
                sooner.signal();
            }
            queue.add(scheduled);
        } finally {
            lock.unlock();
        }
        return scheduled;
    }

    private void startThread() {
        Thread thread = new Thread(null, this::work, "reprise-timer", 0, false);
        thread.setDaemon(true);
        // Not the loader of whichever thread came first, such as a web application's, which it would keep alive.
        thread.setContextClassLoader(Timers.class.getClassLoader());
        thread.start();
    }

    private void work() {
        while (true) {
            try {
                Runnable task = take();
                if (task == null) {
                    return;
                }
                task.run();
            } catch (Throwable error) {
                // Tasks report their own faults. Neither one of those nor an interrupt may strand the other tasks.
            }
        }
    }

    /** The next task once it is due, or null if the thread is to end. */
    private @Nullable Runnable take() throws InterruptedException {
        lock.lock();
        try {
            while (true) {
                Scheduled next = queue.peek();
                if (next == null) {
                    if (sooner.awaitNanos(idleNanos) <= 0 && queue.isEmpty()) {
                        // A queue never gives back the room that a burst took.
                        queue = new PriorityQueue<>();
                        running = false;
                        return null;
                    }
                    continue;
                }
                Runnable task = next.task;
                long wait = next.due - time.nanos();
                if (task != null && wait > 0) {
                    long unused = sooner.awaitNanos(Math.min(wait, idleNanos));
                    continue;
                }
                queue.remove();
                sweepAt = Math.min(sweepAt, FEWEST_SWEPT + 2 * queue.size());
                if (task != null) {
                    return task;
                }
            }
        } finally {
            lock.unlock();
        }
    }

    private static final class Scheduled implements Timekeeper.Timer, Comparable<Scheduled> {
        final long due;
        volatile @Nullable Runnable task;

        Scheduled(long due, Runnable task) {
            this.due = due;
            this.task = task;
        }

        @Override
        public void cancel() {
            task = null;
        }

        @Override
        public int compareTo(Scheduled other) {
            return Long.compare(due, other.due);
        }
    }
}
