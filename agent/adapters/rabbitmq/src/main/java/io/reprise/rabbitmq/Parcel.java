package io.reprise.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.Envelope;
import io.reprise.call.DeadLetter;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A message from a queue, and the headers of our own that it carries when it is published again. */
record Parcel(String queue, Delivery delivery) {
    private static final String QUEUE = "reprise-queue";
    private static final String EXCHANGE = "reprise-exchange";
    private static final String ROUTING_KEY = "reprise-routing-key";

    private static final String PROGRESS = "reprise-progress";
    private static final String DELIVERY_COUNT = "x-delivery-count";
    private static final int PERSISTENT = 2;

    /** Whether we published it from this queue before. A handler may copy our headers to a message for another. */
    boolean isRepublished() {
        return queue.equals(header(QUEUE))
                && delivery.getEnvelope().getExchange().isEmpty();
    }

    /** With the exchange and routing key that it first had. */
    Delivery asFirstPublished() {
        if (!isRepublished()) {
            return delivery;
        }
        Envelope now = delivery.getEnvelope();
        Envelope first = new Envelope(now.getDeliveryTag(), now.isRedeliver(), header(EXCHANGE), header(ROUTING_KEY));
        return new Delivery(first, delivery.getProperties(), delivery.getBody());
    }

    @Nullable
    String progress() {
        return isRepublished() ? header(PROGRESS) : null;
    }

    /** How often it has been returned to a quorum queue. Classic queues do not count, and have no limit. */
    long returns() {
        return headers().get(DELIVERY_COUNT) instanceof Number count ? count.longValue() : 0;
    }

    /** Tells a message that comes back. AMQP gives it no identity, so twins can be taken for each other. */
    String fingerprint() {
        return queue + "/" + delivery.getProperties().getMessageId() + "/" + UUID.nameUUIDFromBytes(delivery.getBody());
    }

    String key() {
        String id = delivery.getProperties().getMessageId();
        return (id == null ? UUID.randomUUID() : UUID.nameUUIDFromBytes((queue + "/" + id).getBytes(UTF_8))).toString();
    }

    BasicProperties withProgress(String progress) {
        return copy(Map.of(PROGRESS, progress)).build();
    }

    /** A dead letter must outlive both its time to live and a restart of the broker. */
    BasicProperties asDeadLetter(DeadLetter why) {
        return copy(why.headers(isRepublished() ? header(DeadLetter.ATTEMPTS) : null))
                .expiration(null)
                .deliveryMode(PERSISTENT)
                .build();
    }

    BasicProperties asRedriven() {
        return copy(Map.of()).build();
    }

    private BasicProperties.Builder copy(Map<String, String> added) {
        BasicProperties properties = delivery.getProperties();
        Envelope first = asFirstPublished().getEnvelope();
        Map<String, Object> headers = new HashMap<>(headers());
        // The broker would send copies to the queues that CC and BCC name.
        headers.keySet().removeAll(Set.of("CC", "BCC", DELIVERY_COUNT, PROGRESS));
        headers.putAll(Map.of(QUEUE, queue, EXCHANGE, first.getExchange(), ROUTING_KEY, first.getRoutingKey()));
        headers.putAll(added);
        // It also refuses a user id other than the publisher's own.
        if (properties.getUserId() != null) {
            headers.put("reprise-user-id", properties.getUserId());
        }
        return properties.builder().userId(null).headers(headers);
    }

    private String header(String name) {
        return String.valueOf(headers().getOrDefault(name, ""));
    }

    private Map<String, Object> headers() {
        Map<String, Object> headers = delivery.getProperties().getHeaders();
        return headers == null ? Map.of() : headers;
    }
}
