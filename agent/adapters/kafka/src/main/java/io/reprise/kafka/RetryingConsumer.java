package io.reprise.kafka;

import io.reprise.engine.Consuming;
import io.reprise.message.MessageHandler;
import java.util.List;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * One member of a consumer group. It handles each partition's records in order, and commits a record only once it has
 * been handled or its dead letter is confirmed.
 */
public final class RetryingConsumer<K, V> implements AutoCloseable {
    final KafkaRetries kafka;
    final String group;
    final MessageHandler<ConsumerRecord<byte[], byte[]>> handler;

    private final Consuming consuming = new Consuming();

    RetryingConsumer(KafkaRetries kafka, String group, Decoding<K, V> handler) {
        this.kafka = kafka;
        this.group = group;
        this.handler = handler;
    }

    /**
     * Consumes on this thread until {@link #close()} or an interrupt. It throws only what Kafka's client cannot recover
     * from, such as a refused login.
     */
    public void run(String... topics) {
        if (topics.length == 0) {
            throw new IllegalArgumentException("Name at least one topic");
        }
        for (String topic : topics) {
            kafka.deadLetters.topicFor(topic, group);
            kafka.inbox(topic);
        }
        consuming.begin();
        boolean interrupted = false;
        try (Consumer<byte[], byte[]> consumer = kafka.settings.member(group)) {
            interrupted = new PollLoop(this, consumer).run(List.of(topics));
        } finally {
            consuming.end();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /**
     * Runs the handler once more, on this thread, for up to {@code limit} of this group's dead letters from a topic. One
     * that fails again goes to the end of the dead-letter topic. Nothing is written to the topic itself, where other
     * groups would see it twice.
     */
    public Redriven redrive(String topic, long limit) {
        if (limit < 1) {
            throw new IllegalArgumentException("The limit must be at least 1");
        }
        return Redrive.run(this, topic, limit);
    }

    boolean isStopping() {
        return consuming.isStopping();
    }

    /** Stops after the record in hand, and waits up to 30 s for that and the last commit. A backoff is not waited for. */
    @Override
    public void close() {
        consuming.stop();
    }

    /** What came of a redrive. */
    public record Redriven(long handled, long failedAgain) {}
}
