package io.reprise.kafka;

import static io.reprise.fixtures.consumers.Scene.await;
import static io.reprise.fixtures.consumers.Scene.fixedWaits;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.call.RetryEvent;
import io.reprise.fixtures.consumers.Scene;
import io.reprise.kafka.RetryingConsumer.Redriven;
import io.reprise.policy.OnExhausted;
import io.reprise.policy.Policy;
import java.net.ConnectException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What holds for every way of consuming, against a real broker. */
abstract class ConsumerContract {
    private static final AtomicInteger TESTS = new AtomicInteger();

    final Broker broker = Broker.shared();
    final String topic = "orders-" + TESTS.incrementAndGet();
    final String group = "billing-" + TESTS.get();
    final String deadLetters = topic + "." + group + ".dead-letter";
    final Map<String, Object> config = Broker.consumerConfig(broker.address);
    final Scene scene = new Scene();

    /** Refuses "garbage", and drops what follows a '#', so that a re-serialized dead letter would show. */
    volatile Deserializer<String> values = (name, bytes) -> {
        String text = new String(bytes, UTF_8);
        if (text.startsWith("garbage")) {
            throw new SerializationException("not an order");
        }
        return text.replaceAll("#.*", "");
    };

    /** Starts a member of the group that passes each value to the scene. Closing it waits until it has stopped. */
    abstract AutoCloseable start(KafkaRetries kafka) throws Exception;

    @BeforeEach
    void createTopic() throws Exception {
        broker.createTopic(topic, 3, Map.of());
    }

    @AfterEach
    void stop() throws Exception {
        scene.close();
    }

    @Test
    void orderIsKeptWhileARecordWaitsAndOtherPartitionsCarryOn() throws Exception {
        broker.send(topic, 0, List.of("a1", "bad", "a2"));
        consume(kafka(fixedWaits(1)));
        scene.awaitWaits(1);

        broker.send(topic, 1, List.of("b1", "b2"));
        awaitCommitted(1, 2);
        assertThat(scene.runs).containsExactly("a1", "bad", "b1", "b2");
        assertThat(broker.committed(group, topic, 0).offset()).isEqualTo(1);

        scene.recover();
        scene.endWaits(1);
        awaitCommitted(0, 3);
        assertThat(scene.handled).containsExactly("a1", "b1", "b2", "bad", "a2");
        assertThat(scene.events(RetryEvent.Rescued.class)).hasSize(1);
    }

    @Test
    void whenAWaitingRecordExpiresThoseStillRetainedAreNotSkipped() throws Exception {
        TopicPartition partition = new TopicPartition(topic, 0);
        config.put("auto.offset.reset", "latest");
        broker.send(topic, 0, List.of("bad", "expired", "a", "b"));
        broker.admin
                .alterConsumerGroupOffsets(group, Map.of(partition, new OffsetAndMetadata(0)))
                .all()
                .get();
        consume(kafka(fixedWaits(1)));
        scene.awaitWaits(1);
        await().until(() -> !broker.committed(group, topic, 0).metadata().isEmpty());
        broker.admin
                .deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(2)))
                .all()
                .get();
        scene.recover();
        scene.endWaits(1);

        await().until(() -> {
            broker.send(topic, 0, List.of("later"));
            return scene.handled.contains("later");
        });
        assertThat(scene.handled).containsSequence("a", "b", "later");
    }

    @Test
    void aBackoffLongerThanThePollIntervalKeepsTheConsumerInItsGroup() throws Exception {
        config.put("max.poll.interval.ms", 2000);
        broker.send(topic, 0, List.of("bad"));
        consume(kafka(fixedWaits(1)));
        scene.awaitWaits(1);
        List<String> members = members();

        await().during(ofSeconds(3)).until(() -> members().equals(members));

        assertThat(members).hasSize(1);
        assertThat(scene.runs).hasSize(1);
    }

    @Test
    void aDeadLetterHasTheOriginalBytesAndBoundedHeadersInATopicWithFewerPartitions() throws Exception {
        scene.step = value -> {
            throw new SQLException("x".repeat(2_000_000));
        };
        broker.send(topic, 2, List.of("bad#unknown field"));
        consume(kafka(fixedWaits(1)));
        scene.endWaits(1);
        awaitCommitted(2, 1);

        assertThat(broker.values(deadLetters)).containsExactly("bad#unknown field");
        ConsumerRecord<byte[], byte[]> letter = broker.read(deadLetters).get(0);
        assertThat(letter.partition()).isZero();
        assertThat(letter.key()).asString(UTF_8).isEqualTo("key");
        assertThat(letter.headers()).allMatch(header -> header.value().length <= 2000);
        assertThat(Origin.text(letter.headers(), "trace")).isEqualTo("abc");
        assertThat(Origin.text(letter.headers(), "reprise-attempts")).isEqualTo("2");
        assertThat(Origin.text(letter.headers(), "reprise-partition")).isEqualTo("2");
        assertThat(Origin.text(letter.headers(), "reprise-reason")).isEqualTo("retries_used_up");
        assertThat(Origin.text(letter.headers(), "reprise-error")).startsWith("java.sql.SQLException: xxx");
    }

    @Test
    void poisonAndUndeserializableRecordsBlockNothingEvenUnderHold() throws Exception {
        broker.send(topic, 0, List.of("garbage 1", "a", "bad", "garbage 2", "b", "garbage 3"));
        consume(kafka(policy -> policy.onExhausted(OnExhausted.HOLD).neverRetryOn("java.sql.SQLException")));
        awaitCommitted(0, 6);

        assertThat(scene.handled).containsExactly("a", "b");
        assertThat(broker.values(deadLetters)).containsExactly("garbage 1", "bad", "garbage 2", "garbage 3");
    }

    @Test
    void aDeserializerThatCannotConnectIsRetried() throws Exception {
        AtomicBoolean registryDown = new AtomicBoolean(true);
        values = (name, bytes) -> {
            if (registryDown.get()) {
                throw new SerializationException(new ConnectException());
            }
            return new String(bytes, UTF_8);
        };
        broker.send(topic, 0, List.of("a", "b"));
        consume(kafka(fixedWaits(1)));
        scene.awaitWaits(1);
        registryDown.set(false);
        scene.endWaits(1);
        awaitCommitted(0, 2);
        assertThat(scene.handled).containsExactly("a", "b");
    }

    @Test
    void aMinutesOutageDeadLettersOnlyTheHeadsOfThePartitions() throws Exception {
        sitOutAMinutesOutage(policy -> {});

        List<ConsumerRecord<byte[], byte[]>> letters = broker.read(deadLetters);
        assertThat(letters).hasSizeBetween(3, 6);
        assertThat(letters).allMatch(each -> Long.parseLong(Origin.text(each.headers(), "reprise-offset")) < 2);
        assertThat(scene.handled).hasSize(300 - letters.size()).doesNotHaveDuplicates();
    }

    @Test
    void aMinutesOutageDeadLettersNothingUnderHold() throws Exception {
        sitOutAMinutesOutage(policy -> policy.onExhausted(OnExhausted.HOLD));

        assertThat(scene.events(RetryEvent.Held.class)).hasSize(3);
        assertThat(scene.events(RetryEvent.DeadLettered.class)).isEmpty();
        for (int partition = 0; partition < 3; partition++) {
            String prefix = partition + "/";
            assertThat(scene.handled)
                    .filteredOn(each -> each.startsWith(prefix))
                    .isEqualTo(hundred(partition));
        }
    }

    private void sitOutAMinutesOutage(Consumer<Policy.Builder> change) throws Exception {
        for (int partition = 0; partition < 3; partition++) {
            broker.send(topic, partition, hundred(partition));
        }
        scene.sitOutAMinutesOutage(3, () -> consume(kafka(change)));
        for (int partition = 0; partition < 3; partition++) {
            awaitCommitted(partition, 100);
        }
    }

    @Test
    void whenDeadLetteringFailsTheRecordIsKeptUntilItWorks() throws Exception {
        broker.createTopic(deadLetters, 1, Map.of("max.message.bytes", "100"));
        broker.send(topic, 0, List.of("bad", "a"));
        consume(kafka(fixedWaits(0)));
        for (int i = 0; i < 4; i++) {
            scene.endWaits(1);
        }
        broker.send(topic, 1, List.of("b"));
        awaitCommitted(1, 1);
        assertThat(scene.runs).containsExactly("bad", "b");
        assertThat(broker.committed(group, topic, 0).offset()).isZero();
        assertThat(scene.events(RetryEvent.DeadLetterFailed.class)).hasSizeGreaterThanOrEqualTo(4);

        broker.admin
                .incrementalAlterConfigs(Map.of(
                        new ConfigResource(ConfigResource.Type.TOPIC, deadLetters),
                        List.of(new AlterConfigOp(
                                new ConfigEntry("max.message.bytes", "100000"), AlterConfigOp.OpType.SET))))
                .all()
                .get();
        await().until(() -> {
            scene.clock.advance(ofSeconds(10));
            return scene.handled.contains("a");
        });
        assertThat(broker.values(deadLetters)).containsExactly("bad");
    }

    @Test
    void aLastResortTakesWhatCannotBeDeadLettered() throws Exception {
        List<String> taken = new CopyOnWriteArrayList<>();
        broker.createTopic(deadLetters, 1, Map.of("max.message.bytes", "100"));
        broker.send(topic, 0, List.of("bad#1", "a"));
        consume(kafka(
                fixedWaits(0),
                builder -> builder.lastResort((record, why) -> taken.add(new String(record.value(), UTF_8)))));
        scene.endWaits(1);
        scene.endWaits(1);
        awaitCommitted(0, 2);
        assertThat(taken).containsExactly("bad#1");
    }

    @Test
    void theCountAndTheWaitGoWithThePartitionInARebalance() throws Exception {
        broker.send(topic, 0, List.of("bad", "a"));
        AutoCloseable first = consume(kafka(fixedWaits(2)));
        scene.endWaits(1);
        await().until(() -> broker.committed(group, topic, 0).metadata().startsWith("reprise/1 2 "));
        consume(kafka(fixedWaits(2)));
        await().until(() -> members().size() == 2);
        first.close();

        broker.send(topic, 1, List.of("b"));
        broker.send(topic, 2, List.of("c"));
        await().until(() -> scene.handled.size() == 2);
        assertThat(scene.runs).filteredOn("bad"::equals).hasSize(2);

        scene.endWaits(1);
        awaitCommitted(0, 2);
        assertThat(scene.runs).filteredOn("bad"::equals).hasSize(3);
        assertThat(broker.values(deadLetters)).containsExactly("bad");
    }

    @Test
    void aFailureDuringShutdownIsLeftForTheNextConsumer() throws Exception {
        broker.send(topic, 0, List.of("a", "b"));
        scene.failWhileClosing(() -> consume(kafka(fixedWaits(0))));

        scene.recover();
        consume(kafka(fixedWaits(0)));
        awaitCommitted(0, 2);
        assertThat(scene.handled).containsExactly("a", "b");
    }

    @Test
    void redriveRunsDeadLettersOnceMoreAndLeavesTheTopicAlone() throws Exception {
        broker.send(topic, 1, List.of("bad 1", "bad 2", "bad 3"));
        KafkaRetries kafka = kafka(fixedWaits(0));
        consume(kafka);
        awaitCommitted(1, 3);
        List<String> seen = new CopyOnWriteArrayList<>();
        var redriver = kafka.consumer(group, new StringDeserializer(), values, (record, attempt) -> {
            seen.add(record.topic() + "/" + record.partition() + "/" + record.offset());
            if (record.value().equals("bad 2")) {
                throw new SQLException("still bad");
            }
        });

        assertThat(redriver.redrive(topic, 1)).isEqualTo(new Redriven(1, 0));
        assertThat(redriver.redrive(topic, 100)).isEqualTo(new Redriven(1, 1));
        assertThat(redriver.redrive(topic, 100)).isEqualTo(new Redriven(0, 1));

        assertThat(seen).containsExactly(topic + "/1/0", topic + "/1/1", topic + "/1/2", topic + "/1/1");
        assertThat(broker.read(topic)).hasSize(3);
        assertThat(broker.read(deadLetters).get(4).headers().headers("reprise-attempts"))
                .singleElement()
                .satisfies(header -> assertThat(header.value()).asString(UTF_8).isEqualTo("3"));
    }

    AutoCloseable consume(KafkaRetries kafka) throws Exception {
        return scene.closeLater(start(kafka));
    }

    KafkaRetries kafka(Consumer<Policy.Builder> change) {
        return kafka(change, builder -> builder);
    }

    KafkaRetries kafka(Consumer<Policy.Builder> change, UnaryOperator<KafkaRetries.Builder> setUp) {
        return scene.closeLater(setUp.apply(KafkaRetries.builder(scene.reprise(topic, change), config))
                .build());
    }

    void awaitCommitted(int partition, long offset) {
        await().until(() -> broker.committed(group, topic, partition).offset(), each -> each == offset);
    }

    List<String> members() throws Exception {
        return broker.admin.describeConsumerGroups(List.of(group)).all().get().get(group).members().stream()
                .map(MemberDescription::consumerId)
                .toList();
    }

    private static List<String> hundred(int partition) {
        return IntStream.range(0, 100).mapToObj(i -> partition + "/" + i).toList();
    }
}
