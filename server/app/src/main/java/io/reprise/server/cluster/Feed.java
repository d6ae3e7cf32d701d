package io.reprise.server.cluster;

import io.reprise.server.storage.Storage;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;

/**
 * Carries what is too brief to store, such as agents' reports, to every node. Each node appends a batch of items to one
 * table every second, and all of them read every batch, their own too, in the same order. So all count the same. On H2
 * an item goes straight to its reader.
 */
@Singleton
public class Feed {
    /** The priority at which reading starts: after the features, which open their channels as they start. */
    static final int STARTS = 4000;

    /** How long an item may be on its way. */
    private static final Duration LAG = FeedWriter.EVERY.plusMillis(250);

    private final boolean shared;
    private final FeedWriter writer;
    private final FeedReader reader;
    private final Clock clock;
    private final Origin alone;

    Feed(Storage storage, FeedWriter writer, FeedReader reader, ThisNode node, Clock clock) {
        shared = storage.isPostgres();
        this.writer = writer;
        this.reader = reader;
        this.clock = clock;
        alone = new Origin(node.id, true, true, Instant.EPOCH);
    }

    /** What holds the counts of the feed's earlier batches, which need not be kept once it has them. */
    public interface Checkpoint {
        /** Drops all that has been read, before the feed is read again from its oldest batch. */
        void forget();

        /**
         * Loads what is stored, which covers all that has been read since {@link #forget}.
         *
         * @param readSince from when the feed still had every item
         */
        void load(Instant readSince);
    }

    public void resumeFrom(Checkpoint checkpoint) {
        reader.resumeFrom(checkpoint);
    }

    /** Calls {@code work} with the number of the last batch read, and reads no other meanwhile. */
    public <T> T betweenBatches(LongFunction<T> work) {
        return reader.betweenBatches(work);
    }

    /** A node that starts, or has fallen far behind, gives {@code read} the items of the last minutes first. */
    public <T> Channel<T> open(String name, Codec<T> codec, BiConsumer<T, Origin> read) {
        reader.open(name, (in, origin) -> read.accept(codec.read(in), origin));
        return new Channel<>(name, codec, read);
    }

    /** For items that describe a state, and so are best made at the last moment. It never runs on H2. */
    public void beforeEachBatch(Runnable publisher) {
        writer.beforeEachBatch(publisher);
    }

    /** Whether there can be other nodes. */
    public boolean isShared() {
        return shared;
    }

    /** Writes the next batch now. */
    public void flush() {
        if (shared) {
            writer.flush();
        }
    }

    /** Writes ten batches a second for a while, since someone is acting on each report as it comes. */
    public void quicken() {
        writer.quicken();
    }

    /** The moment up to which items have arrived. Counts of a later one would look like a dip. */
    public Instant settled() {
        return shared ? clock.instant().minus(LAG) : clock.instant();
    }

    public final class Channel<T> {
        private final String name;
        private final Codec<T> codec;
        private final BiConsumer<T, Origin> read;

        private Channel(String name, Codec<T> codec, BiConsumer<T, Origin> read) {
            this.name = name;
            this.codec = codec;
            this.read = read;
        }

        /** To every node, this one too. It never waits. An item may arrive twice, if a commit's answer is lost. */
        public void publish(T item) {
            if (shared) {
                writer.add(name, out -> codec.write(item, out));
            } else {
                read.accept(item, alone);
            }
        }
    }
}
