package io.reprise.kafka;

import static io.reprise.fixtures.consumers.Scene.fixedWaits;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.kafka.annotation.EnableKafka;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.annotation.RetryableTopic;
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.ContainerProperties.AckMode;
import org.springframework.kafka.support.Acknowledgment;
import org.springframework.kafka.support.serializer.ErrorHandlingDeserializer;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

class SpringListenerTest extends ConsumerContract {
    private Object listener = new Plain();
    private Consumer<ConcurrentKafkaListenerContainerFactory<String, String>> setUp = factory -> {};

    @Override
    AutoCloseable start(KafkaRetries kafka) {
        ConcurrentKafkaListenerContainerFactory<String, String> factory =
                new ConcurrentKafkaListenerContainerFactory<>();
        factory.setConsumerFactory(new DefaultKafkaConsumerFactory<>(config, new StringDeserializer(), values));
        factory.setContainerCustomizer(container -> SpringKafkaRetries.apply(kafka, container));
        setUp.accept(factory);

        AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
        context.getEnvironment()
                .getPropertySources()
                .addFirst(new MapPropertySource("test", Map.of("topic", topic, "group", group)));
        context.register(Listening.class);
        context.registerBean(
                "kafkaListenerContainerFactory", ConcurrentKafkaListenerContainerFactory.class, () -> factory);
        context.registerBean("listener", Object.class, () -> listener);
        if (listener instanceof WithRetryTopics) {
            context.registerBean(ThreadPoolTaskScheduler.class);
            context.registerBean(
                    "template",
                    KafkaTemplate.class,
                    () -> new KafkaTemplate<>(new DefaultKafkaProducerFactory<>(config)));
        }
        context.refresh();
        return context;
    }

    @Test
    void whatAnErrorHandlingDeserializerCaughtIsDeadLettered() throws Exception {
        values = new ErrorHandlingDeserializer<>(values);
        setUp = factory -> factory.setConcurrency(2);
        broker.send(topic, 0, List.of("garbage 1", "a", "garbage 2"));
        consume(kafka(fixedWaits(3)));
        awaitCommitted(0, 3);

        assertThat(scene.runs).containsOnly("a");
        assertThat(broker.values(deadLetters)).containsOnly("garbage 1", "garbage 2");
    }

    @Test
    void aPayloadThatDoesNotConvertIsDeadLetteredAtOnce() throws Exception {
        listener = new Numeric();
        broker.send(topic, 0, List.of("seven", "8"));
        consume(kafka(fixedWaits(3)));
        awaitCommitted(0, 2);
        assertThat(broker.values(deadLetters)).containsExactly("seven");
    }

    @Test
    void aDeadLetterIsAcknowledgedForAListenerThatAcknowledgesByItself() throws Exception {
        listener = new Manual();
        setUp = factory -> factory.getContainerProperties().setAckMode(AckMode.MANUAL);
        broker.send(topic, 0, List.of("a", "bad"));
        consume(kafka(fixedWaits(1)));
        scene.endWaits(1);
        awaitCommitted(0, 2);
        assertThat(scene.runs).containsExactly("a", "bad", "bad");
    }

    @Test
    void containersThatWouldLoseRecordsAreRefusedAtStartUp() {
        setUp = factory -> factory.setBatchListener(true);
        assertThatThrownBy(() -> start(kafka(fixedWaits(1)))).hasStackTraceContaining("has a batch listener");

        setUp = factory -> {};
        config.put("enable.auto.commit", "true");
        assertThatThrownBy(() -> start(kafka(fixedWaits(1)))).hasStackTraceContaining("enable.auto.commit=true");
    }

    @Test
    void anUndeserializableRecordCommitsNothingThatTheListenerHasNotAcknowledged() throws Exception {
        listener = new Plain();
        setUp = factory -> factory.getContainerProperties().setAckMode(AckMode.MANUAL);
        broker.send(topic, 0, List.of("a", "garbage", "b"));
        AutoCloseable consumer = consume(kafka(fixedWaits(1)));
        scene.awaitHandled(2);
        consumer.close();

        assertThat(broker.values(deadLetters)).containsExactly("garbage");
        assertThat(broker.committed(group, topic, 0).offset()).isZero();
    }

    @Test
    void retryTopicsAreRefusedAtStartUp() {
        listener = new WithRetryTopics();
        assertThatThrownBy(() -> start(kafka(fixedWaits(1)))).hasStackTraceContaining("belongs to a @RetryableTopic");
    }

    class WithRetryTopics {
        @RetryableTopic(kafkaTemplate = "template", autoCreateTopics = "false")
        @KafkaListener(topics = "${topic}", groupId = "${group}")
        public void on(String value) throws Exception {
            scene.handle(value);
        }
    }

    @EnableKafka
    static class Listening {}

    class Plain {
        @KafkaListener(topics = "${topic}", groupId = "${group}")
        public void on(String value) throws Exception {
            scene.handle(value);
        }
    }

    class Numeric {
        @KafkaListener(topics = "${topic}", groupId = "${group}")
        public void on(Integer value) throws Exception {
            scene.handle(value.toString());
        }
    }

    class Manual {
        @KafkaListener(topics = "${topic}", groupId = "${group}")
        public void on(String value, Acknowledgment acknowledgment) throws Exception {
            scene.handle(value);
            acknowledgment.acknowledge();
        }
    }
}
