package io.reprise.server.cluster;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.storage.Storage;
import io.reprise.server.traffic.Deflated;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Gathers this node's items and appends them in batches. A batch is also the node's sign of life. */
@Singleton
class FeedWriter {
    static final Duration EVERY = Duration.ofSeconds(1);

    private static final Duration QUICKLY = Duration.ofMillis(100);
    private static final Duration QUICK_FOR = Duration.ofSeconds(5);

    /** So that a fleet's acknowledgements of one change share a few batches. */
    private static final Duration LEAST_GAP = Duration.ofMillis(20);

    /** While the database is away. Past it the oldest items are dropped. */
    private static final int MOST_WAITING_BYTES = 32 << 20;

    private static final int BYTES_PER_ITEM = 64;

    /** One statement, so a node that hangs cannot be holding the lock that every other needs. */
    private static final String APPEND = """
            with head as (update live_feed set last_batch = last_batch + 1 returning last_batch),
            added as (insert into live_batch
                select last_batch, ?, exists(select from live_leader where node = ?), ?, ? from head)
            select pg_notify(?, '')""";

    private final Sql sql;
    private final Storage storage;
    private final FeedReader reader;
    private final String node;
    private final Clock clock;
    private final Nudge nudge;
    private final List<Runnable> publishers = new CopyOnWriteArrayList<>();
    private final Deque<Item> waiting = new ArrayDeque<>();
    private long waitingBytes;
    private volatile long quickUntilNanos = System.nanoTime();
    private long writtenNanos = System.nanoTime() - EVERY.toNanos();
    private byte @Nullable [] unwritten;

    FeedWriter(Sql sql, Storage storage, FeedReader reader, ThisNode node, Clock clock, Loops loops) {
        this.sql = sql;
        this.storage = storage;
        this.reader = reader;
        this.node = node.id;
        this.clock = clock;
        nudge = new Nudge(loops, Loop.FEED_OUT, () -> {
            write();
            LockSupport.parkNanos(LEAST_GAP.toNanos());
        });
    }

    void start(@Observes @Priority(Feed.STARTS) StartupEvent start, Loops loops) {
        if (storage.isPostgres()) {
            loops.every(QUICKLY, Loop.FEED_OUT, "Writing to the other nodes", this::writeIfDue);
            flush();
        }
    }

    /** After the loops have stopped, and before history is saved for the last time. */
    void stop(@Observes @Priority(3) ShutdownEvent shutdown) {
        if (storage.isPostgres()) {
            try {
                write();
                reader.read();
            } catch (RuntimeException e) {
                Logger.getLogger(FeedWriter.class).warn("The last reports are left for agents to send again: " + e);
            }
        }
    }

    void beforeEachBatch(Runnable publisher) {
        publishers.add(publisher);
    }

    void add(String channel, Deflated.Use<DataOutputStream> writer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            writer.accept(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Item item = new Item(channel, bytes.toByteArray());
        synchronized (waiting) {
            waiting.add(item);
            waitingBytes += item.size();
            while (waitingBytes > MOST_WAITING_BYTES) {
                waitingBytes -= waiting.remove().size();
            }
        }
    }

    void flush() {
        nudge.give();
    }

    void quicken() {
        quickUntilNanos = System.nanoTime() + QUICK_FOR.toNanos();
    }

    private void writeIfDue() {
        long now = System.nanoTime();
        boolean quick;
        synchronized (waiting) {
            quick = now - quickUntilNanos < 0 && !waiting.isEmpty();
        }
        if (quick || unwritten != null || now - writtenNanos > EVERY.toNanos() - QUICKLY.toNanos() / 2) {
            write();
        }
    }

    private synchronized void write() {
        writtenNanos = System.nanoTime();
        byte[] batch = unwritten != null ? unwritten : pack();
        unwritten = batch;
        sql.run(APPEND, node, node, clock.millis(), batch, Listener.FEED);
        unwritten = null;
        reader.nudge.give();
    }

    private byte[] pack() {
        publishers.forEach(Runnable::run);
        List<Item> items;
        synchronized (waiting) {
            items = List.copyOf(waiting);
            waiting.clear();
            waitingBytes = 0;
        }
        return Deflated.write(out -> {
            for (Item item : items) {
                out.writeUTF(item.channel());
                out.writeInt(item.bytes().length);
                out.write(item.bytes());
            }
        });
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Item(String channel, byte[] bytes) {
        int size() {
            return bytes.length + BYTES_PER_ITEM;
        }
    }
}
