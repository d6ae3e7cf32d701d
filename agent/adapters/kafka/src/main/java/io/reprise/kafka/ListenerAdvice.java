package io.reprise.kafka;

import io.reprise.call.Attempt;
import io.reprise.decision.Throwables;
import io.reprise.message.UnreadableMessageException;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.listener.ListenerExecutionFailedException;
import org.springframework.kafka.listener.MessageListenerContainer;
import org.springframework.kafka.support.Acknowledgment;
import org.springframework.kafka.support.converter.ConversionException;
import org.springframework.kafka.support.serializer.DeserializationException;
import org.springframework.messaging.converter.MessageConversionException;
import org.springframework.messaging.handler.invocation.MethodArgumentResolutionException;

/** Makes each call of a Spring listener an attempt. It returns only for a record that may be committed. */
final class ListenerAdvice implements MethodInterceptor {
    private final KafkaRetries kafka;
    private final Heads heads;
    private final MessageListenerContainer container;
    private final String group;

    ListenerAdvice(KafkaRetries kafka, Heads heads, MessageListenerContainer container, String group) {
        this.kafka = kafka;
        this.heads = heads;
        this.container = container;
        this.group = group;
    }

    @Override
    public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
        Object[] arguments = invocation.getArguments();
        if (!invocation.getMethod().getName().equals("onMessage")
                || !(arguments[0] instanceof ConsumerRecord<?, ?> record)) {
            return invocation.proceed();
        }
        Listened message = new Listened(Origin.of(group, record), invocation::proceed);
        TopicPartition partition = new TopicPartition(record.topic(), record.partition());
        if (heads.isPassed(partition, record.offset()) || !heads.advance(partition, message)) {
            throw new RecordWaits(message.error);
        }
        // It was dead-lettered, so a listener that acknowledges by itself never got to.
        if (!message.handled && arguments.length > 1 && arguments[1] instanceof Acknowledgment acknowledgment) {
            acknowledgment.acknowledge();
        }
        return null;
    }

    /** Advances a record that failed before it reached the listener, and says whether it is done. */
    boolean advanceFailed(TopicPartition partition, long offset, long timestamp, Exception error) {
        Origin origin = new Origin(group, partition.topic(), partition.partition(), offset, timestamp);
        return heads.advance(partition, new Listened(origin, () -> {
            throw error;
        }));
    }

    private static boolean isUnreadable(Throwable error) {
        return error instanceof RecordDeserializationException
                || error instanceof DeserializationException
                || error instanceof ConversionException
                || error instanceof MessageConversionException
                || error instanceof MethodArgumentResolutionException;
    }

    /** Tells the error handler that the record's attempt has been dealt with, and that it must now wait. */
    static final class RecordWaits extends RuntimeException {
        RecordWaits(@Nullable Throwable cause) {
            super("The record waits for its next attempt", cause, false, false);
        }

        static boolean caused(Throwable error) {
            return Throwables.withCauses(error).stream().anyMatch(RecordWaits.class::isInstance);
        }
    }

    private interface Listening {
        void run() throws Throwable;
    }

    private final class Listened extends KafkaMessage {
        private final Listening listening;
        private boolean handled;
        private @Nullable Throwable error;

        Listened(Origin origin, Listening listening) {
            super(ListenerAdvice.this.kafka, origin);
            this.listening = listening;
        }

        @Override
        public void handle(Attempt attempt) throws Throwable {
            try {
                listening.run();
                handled = true;
            } catch (Throwable thrown) {
                Throwable cause = thrown.getCause();
                Throwable own = thrown instanceof ListenerExecutionFailedException && cause != null ? cause : thrown;
                error = own;
                throw isUnreadable(own) ? new UnreadableMessageException(own) : own;
            }
        }

        @Override
        public boolean isStopping() {
            return !container.isRunning();
        }
    }
}
