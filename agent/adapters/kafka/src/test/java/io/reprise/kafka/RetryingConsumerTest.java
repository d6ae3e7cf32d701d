package io.reprise.kafka;

import static io.reprise.fixtures.consumers.Scene.await;
import static io.reprise.fixtures.consumers.Scene.fixedWaits;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.Reprise;
import io.reprise.call.RetryEvent;
import io.reprise.fixtures.consumers.ChildJvm;
import io.reprise.policy.Backoff;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;

class RetryingConsumerTest extends ConsumerContract {
    private final List<String> keys = new CopyOnWriteArrayList<>();
    private final List<Integer> numbers = new CopyOnWriteArrayList<>();

    @Override
    AutoCloseable start(KafkaRetries kafka) {
        RetryingConsumer<String, String> consumer = consumer(kafka);
        new Thread(() -> consumer.run(topic)).start();
        return consumer;
    }

    private RetryingConsumer<String, String> consumer(KafkaRetries kafka) {
        return kafka.consumer(group, new StringDeserializer(), values, (record, attempt) -> {
            keys.add(attempt.idempotencyKey());
            numbers.add(attempt.number());
            scene.handle(record.value());
        });
    }

    @Test
    void aConsumerKilledMidBackoffLosesNothing() throws Exception {
        broker.send(topic, 0, List.of("a", "bad", "b"));
        Process doomed = ChildJvm.start(Doomed.class, broker.address, group, topic);
        scene.closeLater(doomed::destroyForcibly);
        await().atMost(Duration.ofSeconds(60))
                .until(() -> broker.committed(group, topic, 0).metadata().startsWith("reprise/1 1 "));
        doomed.destroyForcibly().waitFor();

        // Under the same instance id, the group does not wait for the dead member's session to time out.
        config.put("group.instance.id", "only");
        scene.recover();
        consume(kafka(fixedWaits(3)));
        await().until(() -> {
            scene.clock.advance(Duration.ofMinutes(1));
            return scene.handled.size() == 2;
        });
        assertThat(scene.handled).containsExactly("bad", "b");
        assertThat(numbers).containsExactly(2, 1);
    }

    @Test
    void aNewGroupCommitsWhereItStartsSoThatACrashCannotSkipToTheLatest() throws Exception {
        broker.send(topic, 0, List.of("before", "the group"));
        config.put("auto.offset.reset", "latest");
        consume(kafka(fixedWaits(0)));
        awaitCommitted(0, 2);
        assertThat(scene.runs).isEmpty();
    }

    @Test
    void aRecordKeepsItsKeyThroughRetriesAndRedrive() throws Exception {
        broker.send(topic, 0, List.of("bad", "a"));
        KafkaRetries kafka = kafka(fixedWaits(1));
        consume(kafka);
        scene.endWaits(1);
        awaitCommitted(0, 2);
        consumer(kafka).redrive(topic, 1);

        assertThat(keys).hasSize(4).filteredOn(keys.get(0)::equals).hasSize(3);
    }

    @Test
    void anInterruptCommitsWhatIsDoneAndKeepsTheFlag() throws Exception {
        broker.send(topic, 0, List.of("a", "stop", "b"));
        scene.step = value -> {
            if (value.equals("stop")) {
                throw new InterruptedException();
            }
        };
        consumer(kafka(fixedWaits(0))).run(topic);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(broker.committed(group, topic, 0).offset()).isEqualTo(1);
        assertThat(scene.events(RetryEvent.class)).isEmpty();
    }

    @Test
    void redriveWithNoDeadLettersDoesNothing() {
        assertThat(consumer(kafka(fixedWaits(0))).redrive(topic, 10)).isEqualTo(new RetryingConsumer.Redriven(0, 0));
    }

    @Test
    void aTopicCannotBeItsOwnDeadLetterTopic() {
        KafkaRetries kafka = kafka(fixedWaits(0), builder -> builder.deadLetterTopic((name, by) -> name));
        assertThatThrownBy(() -> consumer(kafka).run(topic)).hasMessageContaining("must be another topic");
    }

    @Test
    void theProducersSettingsApplyToDeadLettersButCannotTurnOffAcknowledgments() throws Exception {
        Map<String, Object> settings = Map.of("interceptor.classes", Stamp.class.getName(), "acks", "0");
        broker.send(topic, 0, List.of("bad"));
        consume(kafka(fixedWaits(0), builder -> builder.producerConfig(settings)));
        awaitCommitted(0, 1);

        Header stamp = broker.read(deadLetters).get(0).headers().lastHeader("written-with-acks");
        assertThat(stamp.value()).asString(UTF_8).isEqualTo("all");
    }

    /** Marks each record with the {@code acks} of the producer that writes it. */
    public static final class Stamp implements ProducerInterceptor<byte[], byte[]> {
        private String acks;

        @Override
        public void configure(Map<String, ?> config) {
            acks = String.valueOf(config.get("acks"));
        }

        @Override
        public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
            record.headers().add("written-with-acks", acks.getBytes(UTF_8));
            return record;
        }

        @Override
        public void onAcknowledgement(RecordMetadata written, Exception failure) {}

        @Override
        public void close() {}
    }

    /** Fails on "bad", and then waits far longer than it will live. */
    static final class Doomed {
        private Doomed() {}

        public static void main(String[] arguments) {
            Reprise reprise = Reprise.builder()
                    .service("billing")
                    .policy(arguments[2], policy -> policy.backoff(Backoff.fixed(Duration.ofMinutes(4))))
                    .build();
            Map<String, Object> config = Broker.consumerConfig(arguments[0]);
            config.put("group.instance.id", "only");
            KafkaRetries.builder(reprise, config)
                    .build()
                    .consumer(arguments[1], new StringDeserializer(), new StringDeserializer(), (record, attempt) -> {
                        if (record.value().equals("bad")) {
                            throw new IllegalStateException();
                        }
                    })
                    .run(arguments[2]);
        }
    }
}
