package io.reprise.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.reprise.call.DeadLetter;
import io.reprise.engine.Log;
import io.reprise.time.Timekeeper;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/** Writes dead letters, and creates their topics. It connects when the first one is due. */
final class DeadLetters {
    private static final long BRIEF_WAIT_MILLIS = 500;
    private static final int ROOM_FOR_HEADERS = 16 * 1024;

    private final ClientSettings settings;

    /** Not a monitor, in which a virtual thread would pin its carrier while it waits for the broker. */
    private final Lock lock = new ReentrantLock();

    private final BinaryOperator<String> naming;
    private final Timekeeper time;
    private final Set<String> prepared = ConcurrentHashMap.newKeySet();
    private volatile boolean prompt = true;
    private @Nullable Producer<byte[], byte[]> producer;
    private boolean closed;

    DeadLetters(ClientSettings settings, BinaryOperator<String> naming, Timekeeper time) {
        this.settings = settings;
        this.naming = naming;
        this.time = time;
    }

    String topicFor(String topic, String group) {
        String name = naming.apply(topic, group);
        if (name.equals(topic) || !name.matches("[a-zA-Z0-9._-]{1,249}")) {
            throw new IllegalArgumentException("'" + name + "' cannot be the dead-letter topic of " + topic
                    + ": it must be another topic, named with at most 249 letters, digits, '.', '_' and '-'");
        }
        return name;
    }

    /**
     * Writes on another thread, since a producer can block for long. While the broker is prompt the caller waits for it,
     * which is quicker than pausing the partition and fetching it again.
     */
    CompletableFuture<?> send(Origin origin, Supplier<ConsumerRecord<byte[], byte[]>> record, DeadLetter why) {
        CompletableFuture<Void> sent = CompletableFuture.runAsync(
                () -> {
                    write(origin, record.get(), why);
                    prompt = true;
                },
                time::execute);
        try {
            sent.get(prompt ? BRIEF_WAIT_MILLIS : 0, MILLISECONDS);
        } catch (ExecutionException | TimeoutException toldByTheFuture) {
            prompt = false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return sent;
    }

    /** Returns once every in-sync replica has it. */
    void write(Origin origin, ConsumerRecord<byte[], byte[]> record, DeadLetter why) {
        String topic = topicFor(origin.topic(), origin.group());
        Headers headers = new RecordHeaders(record.headers().toArray());
        Map<String, String> added = new LinkedHashMap<>(why.headers(Origin.text(headers, DeadLetter.ATTEMPTS)));
        added.putAll(origin.headers());
        added.forEach((name, value) -> headers.remove(name).add(name, value.getBytes(UTF_8)));
        try {
            if (!prepared.contains(topic)) {
                prepare(topic, origin.topic());
                prepared.add(topic);
            }
            // No partition, as this topic may have fewer; no timestamp, as an old one would hasten its expiry.
            producer()
                    .send(new ProducerRecord<>(topic, null, null, record.key(), record.value(), headers))
                    .get();
        } catch (ExecutionException e) {
            prepared.remove(topic);
            throw new KafkaException("Writing to the dead-letter topic " + topic + " failed", e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new KafkaException("Interrupted while writing to " + topic, e);
        }
    }

    /** A topic made by the broker's defaults would drop dead letters after a week, and refuse the largest. */
    private void prepare(String topic, String source) throws InterruptedException {
        Admin admin = settings.admin();
        try {
            if (!await(admin.listTopics().names()).contains(topic)) {
                NewTopic wanted = new NewTopic(topic, Optional.empty(), Optional.empty())
                        .configs(Map.of(
                                TopicConfig.CLEANUP_POLICY_CONFIG,
                                TopicConfig.CLEANUP_POLICY_DELETE,
                                TopicConfig.RETENTION_MS_CONFIG,
                                "-1",
                                TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
                                largestLetter(admin, source)));
                await(admin.createTopics(List.of(wanted)).all());
            }
        } catch (ExecutionException | TimeoutException e) {
            if (!(e.getCause() instanceof TopicExistsException)) {
                Log.write(Level.WARNING, "Could not create the dead-letter topic " + topic + "; writing anyway", e);
            }
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    private static String largestLetter(Admin admin, String source)
            throws InterruptedException, ExecutionException, TimeoutException {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, source);
        Config config = requireNonNull(
                await(admin.describeConfigs(List.of(resource)).all()).get(resource));
        long largest =
                Long.parseLong(config.get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG).value());
        return Long.toString(Math.min(Integer.MAX_VALUE, largest + ROOM_FOR_HEADERS));
    }

    private static <T> T await(Future<T> answer) throws InterruptedException, ExecutionException, TimeoutException {
        return answer.get(ClientSettings.TIMEOUT.toMillis(), MILLISECONDS);
    }

    private Producer<byte[], byte[]> producer() {
        lock.lock();
        try {
            if (closed) {
                throw new IllegalStateException("This KafkaRetries has been closed");
            }
            if (producer == null) {
                producer = settings.producer();
            }
            return producer;
        } finally {
            lock.unlock();
        }
    }

    void close() {
        lock.lock();
        try {
            closed = true;
            if (producer != null) {
                producer.close(Duration.ofSeconds(2));
            }
        } finally {
            lock.unlock();
        }
    }
}
