package io.reprise.rabbitmq;

import static io.reprise.fixtures.consumers.Scene.fixedWaits;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.Reprise;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.springframework.amqp.core.AcknowledgeMode;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.core.MessageProperties;
import org.springframework.amqp.rabbit.annotation.EnableRabbit;
import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.amqp.rabbit.config.AbstractRabbitListenerContainerFactory;
import org.springframework.amqp.rabbit.config.DirectRabbitListenerContainerFactory;
import org.springframework.amqp.rabbit.config.SimpleRabbitListenerContainerFactory;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.support.converter.MessageConversionException;
import org.springframework.amqp.support.converter.SimpleMessageConverter;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;

/** The contract through {@code @RabbitListener}. */
class SpringListenerTest extends ConsumerContract {
    private CachingConnectionFactory caching;
    private AcknowledgeMode acknowledgeMode = AcknowledgeMode.AUTO;
    private AbstractRabbitListenerContainerFactory<?> factory = new SimpleRabbitListenerContainerFactory();

    @Override
    RabbitRetries.Builder builder(Reprise reprise) {
        connections.setAutomaticRecoveryEnabled(false);
        caching = new CachingConnectionFactory(connections);
        scene.closeLater(caching::destroy);
        return SpringRabbitRetries.builder(reprise, caching);
    }

    @Override
    AutoCloseable start(RabbitRetries rabbit) {
        factory.setConnectionFactory(caching);
        factory.setAcknowledgeMode(acknowledgeMode);
        factory.setRecoveryInterval(200L);
        factory.setMessageConverter(new SimpleMessageConverter() {
            @Override
            public Object fromMessage(Message message) {
                if (new String(message.getBody(), UTF_8).equals("garbage")) {
                    throw new MessageConversionException("not an order");
                }
                return super.fromMessage(message);
            }
        });
        factory.setContainerCustomizer(container -> SpringRabbitRetries.apply(rabbit, container));

        AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
        context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("test", Map.of("queue", queue)));
        context.register(Listening.class);
        context.getBeanFactory().registerSingleton("rabbitListenerContainerFactory", factory);
        context.registerBean(Listener.class, () -> new Listener());
        context.refresh();
        return context;
    }

    @Test
    void aContainerThatAcknowledgesBeforeHandlingIsRefusedAtStartUp() {
        acknowledgeMode = AcknowledgeMode.NONE;
        assertThatThrownBy(() -> start(rabbit(fixedWaits(1)))).hasStackTraceContaining("other than AUTO");
    }

    @Test
    void theDirectContainerIsRefusedAtStartUp() {
        factory = new DirectRabbitListenerContainerFactory();
        assertThatThrownBy(() -> start(rabbit(fixedWaits(1)))).hasStackTraceContaining("use the simple container");
    }

    @Test
    void deadLettersGoOverThePublisherConnection() throws Exception {
        RabbitRetries rabbit = rabbit(fixedWaits(0));
        AtomicInteger opened = new AtomicInteger();
        caching.getPublisherConnectionFactory().addConnectionListener(connection -> opened.incrementAndGet());
        broker.send(queue, List.of("bad", "a"));
        consume(rabbit);
        scene.awaitHandled(1);
        assertThat(opened).hasValue(1);
    }

    @EnableRabbit
    static class Listening {}

    class Listener {
        @RabbitListener(queues = "${queue}")
        public void on(String body, Message message) throws Exception {
            MessageProperties properties = message.getMessageProperties();
            handle(body, properties.getReceivedRoutingKey(), properties.getHeaders());
        }
    }
}
