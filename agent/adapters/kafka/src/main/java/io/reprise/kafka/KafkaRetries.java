package io.reprise.kafka;

import io.reprise.Reprise;
import io.reprise.engine.Engine;
import io.reprise.engine.Inbox;
import io.reprise.message.LastResort;
import io.reprise.message.MessageHandler;
import io.reprise.time.Timekeeper;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * Retries and dead letters for the consumers of one Kafka cluster. Each topic is a target in the background layer.
 *
 * <pre>{@code
 * KafkaRetries kafka = KafkaRetries.builder(reprise, Map.of("bootstrap.servers", "localhost:9092")).build();
 * kafka.consumer("billing", keys, values, (record, attempt) -> bill(record.value())).run("orders");
 * }</pre>
 */
public final class KafkaRetries implements AutoCloseable {
    final ClientSettings settings;
    final Timekeeper time;
    final DeadLetters deadLetters;
    final RecordReader reader;
    final @Nullable LastResort<ConsumerRecord<byte[], byte[]>> lastResort;

    private final Engine engine;
    private final Map<String, Inbox> inboxes = new ConcurrentHashMap<>();

    private KafkaRetries(Builder builder) {
        engine = builder.reprise.engine();
        time = engine.settings().time();
        settings = new ClientSettings(builder.consumerConfig, builder.producerConfig);
        deadLetters = new DeadLetters(settings, builder.deadLetterTopic, time);
        reader = new RecordReader(settings);
        lastResort = builder.lastResort;
    }

    /** The configuration is a Kafka consumer's. Dead letters are written with the same servers and credentials. */
    public static Builder builder(Reprise reprise, Map<?, ?> consumerConfig) {
        return new Builder(reprise, consumerConfig);
    }

    /** A member of a consumer group. It connects when it is run. The deserializers must already be configured. */
    public <K, V> RetryingConsumer<K, V> consumer(
            String group, Deserializer<K> keys, Deserializer<V> values, MessageHandler<ConsumerRecord<K, V>> handler) {
        if (group.isBlank()) {
            throw new IllegalArgumentException("The consumer group's name must not be empty");
        }
        return new RetryingConsumer<>(this, group, new Decoding<>(keys, values, handler));
    }

    Inbox inbox(String topic) {
        Inbox inbox = inboxes.get(topic);
        return inbox != null ? inbox : inboxes.computeIfAbsent(topic, name -> new Inbox(engine, name));
    }

    /** Closes the connections that dead letters use. Stop the consumers first. */
    @Override
    public void close() {
        deadLetters.close();
        reader.close();
    }

    /** Sets up a {@link KafkaRetries}. */
    public static final class Builder {
        private final Reprise reprise;
        private final Map<String, Object> consumerConfig = new HashMap<>();
        private final Map<String, Object> producerConfig = new HashMap<>();
        private BinaryOperator<String> deadLetterTopic =
                (topic, group) -> topic + "." + group.replaceAll("[^a-zA-Z0-9._-]", "-") + ".dead-letter";
        private @Nullable LastResort<ConsumerRecord<byte[], byte[]>> lastResort;

        private Builder(Reprise reprise, Map<?, ?> config) {
            this.reprise = reprise;
            config.forEach((name, value) -> consumerConfig.put(String.valueOf(name), value));
        }

        /** Names the dead-letter topic, given the topic and the group. The default is {@code TOPIC.GROUP.dead-letter}. */
        public Builder deadLetterTopic(BinaryOperator<String> name) {
            deadLetterTopic = name;
            return this;
        }

        /** Changes settings of the producer that writes dead letters, other than {@code acks}. */
        public Builder producerConfig(Map<String, ?> config) {
            producerConfig.putAll(config);
            return this;
        }

        /** Takes a record that could not be dead-lettered three times running. Without one, it is tried for ever. */
        public Builder lastResort(LastResort<ConsumerRecord<byte[], byte[]>> taker) {
            lastResort = taker;
            return this;
        }

        public KafkaRetries build() {
            if (consumerConfig.get("bootstrap.servers") == null) {
                throw new IllegalArgumentException("The Kafka configuration has no bootstrap.servers");
            }
            return new KafkaRetries(this);
        }
    }
}
