package io.reprise.rabbitmq;

import static io.reprise.fixtures.consumers.Scene.fixedWaits;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.Reprise;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.amqp.core.AcknowledgeMode;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.core.MessageProperties;
import org.springframework.amqp.rabbit.annotation.EnableRabbit;
import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.amqp.rabbit.config.AbstractRabbitListenerContainerFactory;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.support.converter.MessageConversionException;
import org.springframework.amqp.support.converter.SimpleMessageConverter;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;

/** The contract through {@code @RabbitListener}, for each of Spring's containers. */
abstract class SpringListenerContract extends ConsumerContract {
    private CachingConnectionFactory caching;
    private AcknowledgeMode acknowledgeMode = AcknowledgeMode.AUTO;

    abstract AbstractRabbitListenerContainerFactory<?> containerFactory();

    @Override
    RabbitRetries.Builder builder(Reprise reprise) {
        connections.setAutomaticRecoveryEnabled(false);
        caching = new CachingConnectionFactory(connections);
        scene.closeLater(caching::destroy);
        return SpringRabbitRetries.builder(reprise, caching);
    }

    @Override
    AutoCloseable start(RabbitRetries rabbit) {
        AbstractRabbitListenerContainerFactory<?> factory = containerFactory();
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
