package io.reprise.server.cluster;

import io.quarkus.runtime.StartupEvent;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.storage.Reload;
import io.reprise.server.storage.Storage;
import io.reprise.server.traffic.Deflated;
import io.reprise.server.traffic.Traffic;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Hands each batch's items to their channels, in order, and deletes the batches that no node needs. */
@Singleton
class FeedReader {
    private static final Logger LOG = Logger.getLogger(FeedReader.class);

    /** As long as seconds are charted, so that a node that starts late draws what the others do. */
    private static final Duration KEPT = Duration.ofSeconds(Traffic.KEPT_SECONDS);

    /** A large fleet's batches go sooner, once they are in the history: it bounds the table, and the time to start. */
    private static final long MOST_BYTES = 64 << 20;

    private static final Duration ALWAYS_KEPT = Duration.ofMinutes(1);
    private static final int PAGE = 50;

    final Nudge nudge;
    private final Sql sql;
    private final Storage storage;
    private final String node;
    private final Clock clock;
    private final Map<String, Channel> channels = new ConcurrentHashMap<>();
    private volatile Feed.@Nullable Checkpoint checkpoint;
    private volatile boolean started;
    private boolean inStep;
    private long lastRead;

    FeedReader(Sql sql, Storage storage, ThisNode node, Clock clock, Loops loops) {
        this.sql = sql;
        this.storage = storage;
        this.node = node.id;
        this.clock = clock;
        nudge = new Nudge(loops, Loop.FEED_IN, this::read);
    }

    interface Channel {
        void read(DataInputStream item, Origin origin) throws IOException;
    }

    /** The node serves nobody until it has caught up. */
    void start(@Observes @Priority(Feed.STARTS + 1) StartupEvent start, Loops loops, Leadership leadership) {
        readAfresh();
        started = true;
        if (storage.isPostgres()) {
            loops.every(FeedWriter.EVERY, Loop.FEED_IN, "Reading from the other nodes", this::reconcile);
            loops.every(
                    Duration.ofSeconds(10), Loop.HOUSEKEEPING, "Deleting old batches", leadership.only(this::prune));
        }
    }

    void reload(@Observes @Priority(2) Reload reload) {
        if (reload.restored()) {
            readAfresh();
        }
    }

    void open(String name, Channel channel) {
        channels.put(name, channel);
    }

    void resumeFrom(Feed.Checkpoint stored) {
        checkpoint = stored;
    }

    synchronized <T> T betweenBatches(LongFunction<T> work) {
        if (!inStep) {
            readAfresh();
        }
        return work.apply(lastRead);
    }

    synchronized void read() {
        if (started && !(inStep && readUpTo(Long.MAX_VALUE))) {
            LOG.warn("This node has missed batches that are gone, and reads the traffic history again");
            readAfresh();
        }
    }

    /** An older copy of the database numbers its batches from further back. */
    private synchronized void reconcile() {
        inStep &= sql.number("select last_batch from live_feed") >= lastRead;
        read();
    }

    private synchronized void readAfresh() {
        inStep = false;
        Feed.Checkpoint stored = Objects.requireNonNull(checkpoint);
        stored.forget();
        Instant now = clock.instant();
        lastRead = sql.number(
                "select coalesce(min(id) - 1, (select last_batch from live_feed)) from live_batch where written_millis > ?",
                now.minus(KEPT).toEpochMilli());
        Instant since = storage.isPostgres() && lastRead == 0
                ? Instant.EPOCH
                : Instant.ofEpochMilli(sql.number(
                        "select coalesce(min(written_millis), ?) from live_batch where id > ?",
                        now.toEpochMilli(),
                        lastRead));
        // Saved batches are read for their seconds. If the leader saves meanwhile, what is loaded may be of either
        // save.
        long saved;
        do {
            saved = savedBatch();
            readUpTo(saved);
            stored.load(since);
        } while (savedBatch() != saved);
        lastRead = Math.max(lastRead, saved);
        readUpTo(Long.MAX_VALUE);
        inStep = true;
    }

    private long savedBatch() {
        return sql.number("select saved_batch from live_leader");
    }

    /** Returns false at a gap. On the way into step there is nothing better to do than to pass over it. */
    private boolean readUpTo(long last) {
        List<Batch> page;
        do {
            page = sql.rows(
                    "select id, node, leads, written_millis, content from live_batch where id > ? and id <= ?"
                            + " order by id limit " + PAGE,
                    this::batchOf,
                    lastRead,
                    last);
            for (Batch batch : page) {
                if (inStep && batch.id() != lastRead + 1) {
                    return false;
                }
                lastRead = batch.id();
                deliver(batch);
            }
        } while (page.size() == PAGE);
        return true;
    }

    private Batch batchOf(ResultSet row) throws SQLException {
        String writer = row.getString(2);
        return new Batch(
                row.getLong(1),
                new Origin(writer, writer.equals(node), row.getBoolean(3), Instant.ofEpochMilli(row.getLong(4))),
                row.getBytes(5));
    }

    private void deliver(Batch batch) {
        Deflated.read(batch.content(), in -> {
            while (in.available() > 0) {
                String name = in.readUTF();
                byte[] item = in.readNBytes(in.readInt());
                try {
                    // A newer node may have channels that this one lacks.
                    channels.getOrDefault(name, (unknown, origin) -> {})
                            .read(new DataInputStream(new ByteArrayInputStream(item)), batch.origin());
                } catch (IOException | RuntimeException e) {
                    LOG.errorf(e, "An item of %s in batch %d is passed over", name, batch.id());
                }
            }
        });
    }

    private void prune() {
        Instant now = clock.instant();
        sql.run(
                """
                delete from live_batch where id <= (
                    select max(id) from (
                        select id, written_millis, sum(octet_length(content)) over (order by id desc) as bytes
                        from live_batch) sized
                    where written_millis < ?
                        or (bytes > ? and written_millis < ? and id <= (select saved_batch from live_leader)))""",
                now.minus(KEPT).toEpochMilli(),
                MOST_BYTES,
                now.minus(ALWAYS_KEPT).toEpochMilli());
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Batch(long id, Origin origin, byte[] content) {}
}
