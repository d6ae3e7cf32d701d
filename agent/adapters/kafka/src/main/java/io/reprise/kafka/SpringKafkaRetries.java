package io.reprise.kafka;

import java.util.Arrays;
import java.util.stream.Stream;
import org.aopalliance.aop.Advice;
import org.springframework.kafka.listener.AbstractMessageListenerContainer;
import org.springframework.kafka.listener.BatchMessageListener;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.adapter.AsyncRepliesAware;

/**
 * Puts Spring's Kafka listeners under Reprise.
 *
 * <pre>{@code
 * factory.setContainerCustomizer(container -> SpringKafkaRetries.apply(kafka, container));
 * }</pre>
 */
public final class SpringKafkaRetries {
    private SpringKafkaRetries() {}

    /**
     * Call it once the container has its listener, and before it starts. It replaces the container's error handler, and
     * with it Spring's own retries.
     *
     * @throws IllegalStateException for a container whose records could not be retried safely
     */
    public static void apply(KafkaRetries kafka, AbstractMessageListenerContainer<?, ?> container) {
        ContainerProperties properties = container.getContainerProperties();
        String group = container.getGroupId();
        Object listener = properties.getMessageListener();
        if (group == null || listener == null) {
            throw refusal(container, "has no group id or no listener");
        }
        // Only the containers of retry topics have one. Spring would replace our error handler after this call.
        if (container.getMainListenerId() != null) {
            throw refusal(container, "belongs to a @RetryableTopic or RetryTopicConfiguration; remove that");
        }
        if (listener instanceof BatchMessageListener) {
            throw refusal(container, "has a batch listener");
        }
        if (properties.isAsyncAcks() || (listener instanceof AsyncRepliesAware async && async.isAsyncReplies())) {
            throw refusal(container, "has a listener that finishes after it returns");
        }
        if (isTransactional(properties)) {
            throw refusal(container, "has a transaction manager; put @Transactional on the listener instead");
        }
        if (kafka.settings.commitsByItself(properties.getKafkaConsumerProperties())) {
            throw refusal(container, "has enable.auto.commit=true, which commits records that have failed");
        }
        String[] topics = properties.getTopics();
        for (String topic : topics == null ? new String[0] : topics) {
            kafka.deadLetters.topicFor(topic, group);
            kafka.inbox(topic);
        }

        Heads heads = new Heads(kafka);
        ListenerAdvice advice = new ListenerAdvice(kafka, heads, container, group);
        properties.setAdviceChain(Stream.concat(Stream.of(advice), Arrays.stream(properties.getAdviceChain()))
                .toArray(Advice[]::new));
        container.setCommonErrorHandler(new PausingErrorHandler(kafka, heads, advice));
    }

    @SuppressWarnings("removal") // While the older setter exists, applications use it.
    private static boolean isTransactional(ContainerProperties properties) {
        return properties.getKafkaAwareTransactionManager() != null || properties.getTransactionManager() != null;
    }

    private static IllegalStateException refusal(AbstractMessageListenerContainer<?, ?> container, String why) {
        return new IllegalStateException(
                "Reprise cannot retry the Kafka listener " + container.getListenerId() + ": its container " + why);
    }
}
