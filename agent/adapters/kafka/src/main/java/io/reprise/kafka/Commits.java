package io.reprise.kafka;

import io.reprise.engine.Log;
import java.lang.System.Logger.Level;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** A poll loop's offsets, kept until the broker confirms them. A commit that fails costs only repeated work. */
final class Commits {
    private final Consumer<?, ?> consumer;
    private final Map<TopicPartition, OffsetAndMetadata> unconfirmed = new HashMap<>();
    private boolean unsent;
    private boolean failing;

    Commits(Consumer<?, ?> consumer) {
        this.consumer = consumer;
    }

    void add(TopicPartition partition, OffsetAndMetadata offset) {
        unconfirmed.put(partition, offset);
        unsent = true;
    }

    void forget(Collection<TopicPartition> partitions) {
        partitions.forEach(unconfirmed::remove);
    }

    void send() {
        if (!unsent || unconfirmed.isEmpty()) {
            return;
        }
        unsent = false;
        Map<TopicPartition, OffsetAndMetadata> sent = Map.copyOf(unconfirmed);
        consumer.commitAsync(sent, (offsets, error) -> {
            if (error == null) {
                sent.forEach(unconfirmed::remove);
            } else {
                unsent = true;
                if (!failing) {
                    Log.write(Level.INFO, "Committing offsets failed; it will be tried again", error);
                }
            }
            failing = error != null;
        });
    }

    void flush() {
        try {
            if (!unconfirmed.isEmpty()) {
                consumer.commitSync(Map.copyOf(unconfirmed), ClientSettings.TIMEOUT);
                unconfirmed.clear();
            }
        } catch (KafkaException e) {
            Log.write(Level.WARNING, "Committing " + unconfirmed.keySet() + " failed; records will be repeated", e);
        }
    }
}
