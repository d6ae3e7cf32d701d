package io.reprise.idempotency;

import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Deletes expired keys, and makes the writes that the database missed while it was away. */
final class Housekeeper implements AutoCloseable {
    static final System.Logger LOG = System.getLogger("io.reprise.idempotency");

    private static final long SWEEP_EVERY_MILLIS = 60_000;
    private static final int MOST_BYTES_WAITING = 32 << 20;
    private static final int BYTES_PER_WRITE = 1024;

    private final KeyTable table;
    private final Clock clock;
    private final Queue<Waiting> waiting = new ConcurrentLinkedQueue<>();
    private final Semaphore room = new Semaphore(MOST_BYTES_WAITING);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "reprise-idempotency");
        thread.setDaemon(true);
        return thread;
    });
    private long nextSweep;

    Housekeeper(KeyTable table, Clock clock) {
        this.table = table;
        this.clock = clock;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A round never throws, and closing ends them.
    void start() {
        timer.scheduleWithFixedDelay(this::round, 1, 1, TimeUnit.SECONDS);
    }

    /** Makes a write that is safe to repeat, now or else once the database is back. It keeps {@code bytes} till then. */
    void write(String id, int bytes, Write write) {
        try {
            write.run();
        } catch (SQLException | RuntimeException e) {
            boolean kept = later(bytes, write);
            LOG.log(
                    Level.WARNING,
                    "Could not update the idempotency key with id " + id
                            + (kept ? "; trying again each second: " : ", and too many others are waiting: ") + e);
        }
    }

    /** False if there is no room for it. */
    boolean later(int bytes, Write write) {
        int size = bytes + BYTES_PER_WRITE;
        return room.tryAcquire(size) && waiting.add(new Waiting(size, write));
    }

    private void round() {
        try {
            writeWaiting();
            if (clock.millis() >= nextSweep) {
                nextSweep = clock.millis() + SWEEP_EVERY_MILLIS;
                while (table.sweep(clock.millis()) && !timer.isShutdown()) {
                    writeWaiting();
                }
            }
        } catch (Throwable e) {
            LOG.log(Level.WARNING, "Could not delete expired idempotency keys; trying again in a minute", e);
        }
    }

    private void writeWaiting() {
        for (Waiting next = waiting.poll(); next != null; next = waiting.poll()) {
            try {
                next.write.run();
                room.release(next.size);
            } catch (SQLException | RuntimeException stillFailing) {
                // To the back, so that one the database will never take holds up no others.
                waiting.add(next);
                return;
            }
        }
    }

    @Override
    public void close() {
        timer.shutdown();
        writeWaiting();
    }

    interface Write {
        void run() throws SQLException;
    }

    private record Waiting(int size, Write write) {}
}
