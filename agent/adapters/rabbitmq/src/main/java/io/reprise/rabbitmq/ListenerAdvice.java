package io.reprise.rabbitmq;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.Envelope;
import io.reprise.call.Attempt;
import io.reprise.decision.Throwables;
import io.reprise.message.UnreadableMessageException;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.amqp.AmqpRejectAndDontRequeueException;
import org.springframework.amqp.ImmediateAcknowledgeAmqpException;
import org.springframework.amqp.ImmediateRequeueAmqpException;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.core.MessageDeliveryMode;
import org.springframework.amqp.core.MessageProperties;
import org.springframework.amqp.rabbit.connection.ChannelProxy;
import org.springframework.amqp.rabbit.listener.AbstractMessageListenerContainer;
import org.springframework.amqp.rabbit.support.DefaultMessagePropertiesConverter;
import org.springframework.amqp.rabbit.support.MessagePropertiesConverter;
import org.springframework.amqp.support.converter.MessageConversionException;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.messaging.handler.invocation.MethodArgumentResolutionException;

/** Makes each call of a Spring listener an attempt. It returns only for a message that may be acknowledged. */
final class ListenerAdvice implements MethodInterceptor {
    private static final MessagePropertiesConverter CONVERTER = new DefaultMessagePropertiesConverter();

    private final RabbitRetries rabbit;
    private final AbstractMessageListenerContainer container;

    /**
     * The consumer tags of the channels that we have closed. Spring's proxy quietly opens another channel, and the
     * container would go on with what it had prefetched, out of order.
     */
    private final Map<Channel, String> abandoned = Collections.synchronizedMap(new WeakHashMap<>());

    ListenerAdvice(RabbitRetries rabbit, AbstractMessageListenerContainer container) {
        this.rabbit = rabbit;
        this.container = container;
    }

    @Override
    public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
        Object[] arguments = invocation.getArguments();
        if (!(arguments[1] instanceof Message message)) {
            throw new ImmediateRequeueAmqpException(SpringRabbitRetries.refusal(container, "has a batch listener"));
        }
        Channel given = (Channel) arguments[0];
        String consumerTag = String.valueOf(message.getMessageProperties().getConsumerTag());
        if (!consumerTag.equals(abandoned.get(given))) {
            Channel channel = given instanceof ChannelProxy proxy ? proxy.getTargetChannel() : given;
            if (channel != null
                    && rabbit.waiter.seeThrough(
                            new Listened(unpack(message), channel, (ProxyMethodInvocation) invocation))) {
                return null;
            }
            abandoned.put(given, consumerTag);
            if (channel != null) {
                channel.abort();
            }
        }
        throw new ImmediateRequeueAmqpException("Reprise returned the message to its queue by closing the channel");
    }

    private static Parcel unpack(Message message) {
        MessageProperties properties = message.getMessageProperties();
        Envelope envelope = new Envelope(
                properties.getDeliveryTag(),
                Boolean.TRUE.equals(properties.isRedelivered()),
                properties.getReceivedExchange(),
                properties.getReceivedRoutingKey());
        // Spring sets these two aside on receipt.
        MessageDeliveryMode mode = properties.getReceivedDeliveryMode();
        BasicProperties raw = CONVERTER
                .fromMessageProperties(properties, "UTF-8")
                .builder()
                .userId(properties.getReceivedUserId())
                .deliveryMode(mode == null ? null : MessageDeliveryMode.toInt(mode))
                .build();
        Parcel parcel = new Parcel(
                requireNonNull(properties.getConsumerQueue()), new Delivery(envelope, raw, message.getBody()));
        Envelope first = parcel.asFirstPublished().getEnvelope();
        properties.setReceivedExchange(first.getExchange());
        properties.setReceivedRoutingKey(first.getRoutingKey());
        return parcel;
    }

    /** Spring wraps what a listener throws. The wrapper's package differs between its versions. */
    private static Throwable unwrap(Throwable thrown) {
        boolean wrapper = thrown.getClass().getSimpleName().equals("ListenerExecutionFailedException");
        return wrapper ? requireNonNullElse(thrown.getCause(), thrown) : thrown;
    }

    private static boolean isUnreadable(Throwable error) {
        return error instanceof MessageConversionException
                || error instanceof org.springframework.messaging.converter.MessageConversionException
                || error instanceof MethodArgumentResolutionException;
    }

    private final class Listened extends RabbitMessage {
        private final ProxyMethodInvocation invocation;

        Listened(Parcel parcel, Channel channel, ProxyMethodInvocation invocation) {
            super(rabbit, parcel, channel);
            this.invocation = invocation;
        }

        @Override
        public void handle(Attempt attempt) throws Throwable {
            try {
                invocation.invocableClone().proceed();
            } catch (Throwable thrown) {
                if (Throwables.withCauses(thrown).stream()
                        .noneMatch(ImmediateAcknowledgeAmqpException.class::isInstance)) {
                    Throwable own = unwrap(thrown);
                    if (own instanceof AmqpRejectAndDontRequeueException) {
                        throw UnreadableMessageException.rejection(own);
                    }
                    throw isUnreadable(own) ? new UnreadableMessageException(own) : own;
                }
            }
        }

        @Override
        public boolean isStopping() {
            return !channel.isOpen() || !container.isActive() || !container.isRunning();
        }
    }
}
