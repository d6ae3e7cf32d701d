package io.reprise.kafka;

import static java.util.Objects.requireNonNull;

import io.reprise.engine.Delivery;
import io.reprise.engine.Log;
import java.lang.System.Logger.Level;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The record that waits at the head of each partition. Only its progress is kept here: the record is fetched again when
 * it is due. The progress is also committed, as the metadata of the record's own offset, so that whoever takes over the
 * partition carries on with the same count and the same wait.
 */
final class Heads {
    private final KafkaRetries kafka;
    private final Map<TopicPartition, Head> heads = new ConcurrentHashMap<>();

    Heads(KafkaRetries kafka) {
        this.kafka = kafka;
    }

    /** Whether the record is done. If not, rewind the partition to it and pause it for {@link #waitNanos}. */
    boolean advance(TopicPartition partition, KafkaMessage message) {
        long offset = message.origin.offset();
        Head head = heads.get(partition);
        Delivery delivery = head != null && head.offset == offset
                ? head.delivery
                : kafka.inbox(partition.topic()).receive();
        if (delivery.advance(message) != Delivery.DONE) {
            heads.put(partition, new Head(offset, delivery, delivery.progress()));
            return false;
        }
        if (head != null) {
            heads.remove(partition);
        }
        return true;
    }

    long waitNanos(TopicPartition partition) {
        Head head = heads.get(partition);
        return head == null ? 0 : head.delivery.waitNanos();
    }

    Set<TopicPartition> partitions() {
        return heads.keySet();
    }

    /** Whether a consumer whose next offset is this one has gone past a record that still waits. */
    boolean isPassed(TopicPartition partition, long next) {
        Head head = heads.get(partition);
        return head != null && next > head.offset;
    }

    /**
     * Seeks to where a partition goes on after its head was passed. If the head has expired, {@code auto.offset.reset}
     * may have jumped over every record that is still retained.
     */
    void seekAfterPassed(Consumer<?, ?> consumer, TopicPartition partition, long next) {
        long offset = requireNonNull(heads.get(partition)).offset;
        try {
            long oldest = requireNonNull(consumer.beginningOffsets(List.of(partition), ClientSettings.TIMEOUT)
                    .get(partition));
            if (oldest > offset) {
                Log.write(
                        Level.ERROR,
                        "Offsets " + offset + " to " + (oldest - 1) + " of " + partition
                                + " expired while the first of them waited, and are lost. Continuing from " + oldest);
            }
            consumer.seek(partition, oldest > offset ? oldest : next);
            heads.remove(partition);
        } catch (TimeoutException e) {
            Log.write(Level.WARNING, "Could not find the oldest record of " + partition + "; trying again", e);
            consumer.seek(partition, offset);
        }
    }

    /** What to commit for a partition whose head waits. */
    OffsetAndMetadata bookmark(TopicPartition partition) {
        Head head = requireNonNull(heads.get(partition));
        return new OffsetAndMetadata(head.offset, head.progress);
    }

    /** Picks up the progress of newly assigned partitions. Returns their commits, or null if they cannot be read. */
    @Nullable
    Map<TopicPartition, OffsetAndMetadata> takeOver(Consumer<?, ?> consumer, Collection<TopicPartition> assigned) {
        Map<TopicPartition, OffsetAndMetadata> commits;
        try {
            commits = consumer.committed(Set.copyOf(assigned), ClientSettings.TIMEOUT);
        } catch (KafkaException e) {
            Log.write(Level.WARNING, "Could not read the attempt counts of " + assigned + "; they start again", e);
            assigned.forEach(heads::remove);
            return null;
        }
        for (TopicPartition partition : assigned) {
            OffsetAndMetadata commit = commits.get(partition);
            Head head = heads.get(partition);
            if (commit == null || commit.metadata().isEmpty()) {
                heads.remove(partition);
            } else if (head == null || head.offset != commit.offset() || !head.progress.equals(commit.metadata())) {
                // Otherwise nobody has touched it since, and memory knows more: a dead letter may be on its way.
                Delivery resumed = kafka.inbox(partition.topic()).resume(commit.metadata());
                heads.put(partition, new Head(commit.offset(), resumed, commit.metadata()));
            }
        }
        return commits;
    }

    private record Head(long offset, Delivery delivery, String progress) {}
}
