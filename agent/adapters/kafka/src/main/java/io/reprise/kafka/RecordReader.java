package io.reprise.kafka;

import io.reprise.time.Timekeeper;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads one record again as bytes. A Spring listener sees only what its deserializers made of a record, and serializing
 * that again would lose whatever they dropped.
 */
final class RecordReader {
    private final ClientSettings settings;

    /** Not a monitor, in which a virtual thread would pin its carrier while it waits for the broker. */
    private final Lock lock = new ReentrantLock();

    private @Nullable Consumer<byte[], byte[]> consumer;
    private volatile boolean closed;

    RecordReader(ClientSettings settings) {
        this.settings = settings;
    }

    ConsumerRecord<byte[], byte[]> read(Origin origin) {
        lock.lock();
        try {
            return seekAndRead(origin);
        } finally {
            lock.unlock();
        }
    }

    private ConsumerRecord<byte[], byte[]> seekAndRead(Origin origin) {
        Timekeeper real = Timekeeper.system();
        long deadline = real.nanos() + ClientSettings.TIMEOUT.toNanos();
        Consumer<byte[], byte[]> reading = open();
        TopicPartition partition = new TopicPartition(origin.topic(), origin.partition());
        reading.assign(List.of(partition));
        reading.seek(partition, origin.offset());
        while (!closed && real.nanos() < deadline) {
            List<ConsumerRecord<byte[], byte[]>> records =
                    reading.poll(Duration.ofMillis(100)).records(partition);
            if (!records.isEmpty()) {
                if (records.get(0).offset() != origin.offset()) {
                    break;
                }
                return records.get(0);
            }
        }
        throw new KafkaException("Could not read the record again from " + partition + " at " + origin.offset());
    }

    private Consumer<byte[], byte[]> open() {
        if (closed) {
            throw new IllegalStateException("This KafkaRetries has been closed");
        }
        if (consumer == null) {
            consumer = settings.consumer(Map.of(
                    "auto.offset.reset", "none",
                    "max.poll.records", 1,
                    "max.partition.fetch.bytes", 1,
                    "fetch.max.wait.ms", 10));
        }
        return consumer;
    }

    void close() {
        closed = true;
        lock.lock();
        try {
            if (consumer != null) {
                consumer.close();
            }
        } finally {
            lock.unlock();
        }
    }
}
