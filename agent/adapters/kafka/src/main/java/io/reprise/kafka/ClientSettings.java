package io.reprise.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Makes every Kafka client that the adapter needs from the application's one consumer configuration. */
final class ClientSettings {
    /** The longest wait for one answer from the cluster. */
    static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final Map<String, Object> consumer;
    private final Map<String, Object> producer;

    ClientSettings(Map<String, Object> consumer, Map<String, Object> producer) {
        this.consumer = new HashMap<>(consumer);
        this.producer = new HashMap<>(producer);
    }

    Consumer<byte[], byte[]> member(String group) {
        Map<String, Object> config = new HashMap<>(consumer);
        config.put("group.id", group);
        return open(config);
    }

    /** A consumer for the adapter's own use, with none of the application's tuning or interceptors. */
    Consumer<byte[], byte[]> consumer(Map<String, Object> own) {
        Map<String, Object> config = connection();
        config.put("allow.auto.create.topics", false);
        config.putAll(own);
        return open(config);
    }

    Producer<byte[], byte[]> producer() {
        Map<String, Object> config = connection();
        // The original may have fitted its topic only because it was compressed.
        config.put("compression.type", "gzip");
        config.put("max.request.size", 32 << 20);
        config.put("linger.ms", 0);
        config.put("max.block.ms", TIMEOUT.toMillis());
        config.putAll(producer);
        config.put("acks", "all");
        return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    }

    Admin admin() {
        return Admin.create(connection());
    }

    Duration maxPollInterval() {
        String name = ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG;
        Object value = consumer.getOrDefault(
                name, ConsumerConfig.configDef().defaultValues().get(name));
        return Duration.ofMillis(Long.parseLong(String.valueOf(value).strip()));
    }

    /** Whether a Spring container with these settings of its own would. Spring's default is not to. */
    boolean commitsByItself(Map<Object, Object> overrides) {
        String name = ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG;
        return Boolean.parseBoolean(String.valueOf(overrides.getOrDefault(name, consumer.get(name))));
    }

    private static Consumer<byte[], byte[]> open(Map<String, Object> config) {
        config.put("enable.auto.commit", false);
        return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** Settings unknown to Kafka are kept, since login and TLS plug-ins read their own. */
    private Map<String, Object> connection() {
        Map<String, Object> config = new HashMap<>(consumer);
        config.keySet()
                .removeIf(name -> ConsumerConfig.configNames().contains(name)
                        && !AdminClientConfig.configNames().contains(name));
        config.remove("client.id");
        return config;
    }
}
