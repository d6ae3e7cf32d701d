package io.reprise.rabbitmq;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.reprise.Reprise;
import java.util.Arrays;
import java.util.stream.Stream;
import org.aopalliance.aop.Advice;
import org.springframework.amqp.core.AcknowledgeMode;
import org.springframework.amqp.core.MessageListener;
import org.springframework.amqp.rabbit.connection.Connection;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.amqp.rabbit.listener.AbstractMessageListenerContainer;
import org.springframework.amqp.rabbit.listener.DirectMessageListenerContainer;

/**
 * Puts Spring's Rabbit listeners under Reprise.
 *
 * <pre>{@code
 * RabbitRetries rabbit = SpringRabbitRetries.builder(reprise, connectionFactory).build();
 * factory.setContainerCustomizer(container -> SpringRabbitRetries.apply(rabbit, container));
 * }</pre>
 */
public final class SpringRabbitRetries {
    private SpringRabbitRetries() {}

    /** Dead letters go over the factory's publisher connection if it has one, so that no consumer is blocked by them. */
    public static RabbitRetries.Builder builder(Reprise reprise, ConnectionFactory factory) {
        return new RabbitRetries.Builder(
                reprise,
                () -> connectionOf(factory),
                () -> connectionOf(requireNonNullElse(factory.getPublisherConnectionFactory(), factory)));
    }

    private static com.rabbitmq.client.Connection connectionOf(ConnectionFactory factory) {
        // Closing only hands it back to the factory, and channels can still be opened on it.
        try (Connection connection = factory.createConnection()) {
            return requireNonNull(connection.getDelegate(), "The connection factory hides its connection");
        }
    }

    /**
     * Call it once the container has its listener, and before it is initialized. It replaces the container's advice
     * chain, and with it Spring's own retries.
     *
     * @param aroundEachAttempt advice to keep
     * @throws IllegalStateException for a container whose messages could not be retried safely
     */
    public static void apply(
            RabbitRetries rabbit, AbstractMessageListenerContainer container, Advice... aroundEachAttempt) {
        MessageListener listener = container.getMessageListener();
        if (container instanceof DirectMessageListenerContainer) {
            throw refusal(
                    container,
                    "is a direct one, where a wait would stall the connection's other consumers; use the simple container");
        }
        if (container.getAcknowledgeMode() != AcknowledgeMode.AUTO) {
            throw refusal(container, "has an acknowledge mode other than AUTO");
        }
        if (listener != null && listener.isAsyncReplies()) {
            throw refusal(container, "has a listener that finishes after it returns");
        }
        if (container.isConsumerBatchEnabled()) {
            throw refusal(container, "has a batch listener");
        }
        if (container.isChannelTransacted()) {
            throw refusal(container, "has a transacted channel; put @Transactional on the listener instead");
        }
        Arrays.stream(container.getQueueNames()).forEach(rabbit::prepare);
        container.setAdviceChain(
                Stream.concat(Stream.of(new ListenerAdvice(rabbit, container)), Arrays.stream(aroundEachAttempt))
                        .toArray(Advice[]::new));
    }

    static IllegalStateException refusal(AbstractMessageListenerContainer container, String why) {
        return new IllegalStateException(
                "Reprise cannot retry the Rabbit listener " + container.getListenerId() + ": its container " + why);
    }
}
