package io.reprise.rabbitmq;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import io.reprise.Reprise;
import io.reprise.message.LastResort;
import io.reprise.message.MessageHandler;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Retries and dead letters for the consumers of one RabbitMQ virtual host. Each queue is a target in the background
 * layer. It keeps nothing open: the connection is the application's.
 *
 * <pre>{@code
 * RabbitRetries rabbit = RabbitRetries.builder(reprise, connection).build();
 * rabbit.consumer((delivery, attempt) -> bill(delivery.getBody())).run("orders");
 * }</pre>
 */
public final class RabbitRetries {
    final Supplier<Connection> connection;
    final Republisher republisher;
    final Waiter waiter;
    final int prefetch;
    final @Nullable LastResort<Delivery> lastResort;

    private RabbitRetries(Builder builder) {
        connection = builder.connection;
        republisher = new Republisher(builder.publishing, builder.deadLetterQueue);
        waiter = new Waiter(builder.reprise.engine(), republisher, builder.consumerTimeout, builder.deliveryLimit);
        prefetch = builder.prefetch;
        lastResort = builder.lastResort;
    }

    /** Leave the connection's automatic recovery on, as it is by default, for consumers to outlive a lost one. */
    public static Builder builder(Reprise reprise, Connection connection) {
        return new Builder(reprise, () -> connection, () -> connection);
    }

    /** A consumer. It subscribes when it is run. */
    public RetryingConsumer consumer(MessageHandler<Delivery> handler) {
        return new RetryingConsumer(this, handler);
    }

    /**
     * Moves up to {@code limit} of a queue's dead letters to the end of that queue, and no other, with fresh retries.
     *
     * @return how many it moved
     */
    public long redrive(String queue, long limit) throws IOException, InterruptedException {
        if (limit < 1) {
            throw new IllegalArgumentException("The limit must be at least 1");
        }
        return republisher.redrive(queue, limit);
    }

    /** Checks the queue's names, and asks for its policy ahead of the first message. */
    void prepare(String queue) {
        republisher.deadLetterQueueOf(queue);
        waiter.inbox(queue);
    }

    /** Sets up a {@link RabbitRetries}. */
    public static final class Builder {
        private final Reprise reprise;
        private final Supplier<Connection> connection;
        private Supplier<Connection> publishing;
        private UnaryOperator<String> deadLetterQueue = queue -> queue + ".dead-letter";
        private Duration consumerTimeout = Duration.ofMinutes(30);
        private int deliveryLimit = 20;
        private int prefetch = 100;
        private @Nullable LastResort<Delivery> lastResort;

        Builder(Reprise reprise, Supplier<Connection> connection, Supplier<Connection> publishing) {
            this.reprise = reprise;
            this.connection = connection;
            this.publishing = publishing;
        }

        /**
         * Another connection to the same virtual host, for dead letters and redrives. During a memory or disk alarm the
         * broker blocks a connection that publishes, and with it the acknowledgments of all its consumers.
         */
        public Builder publishingConnection(Connection other) {
            publishing = () -> other;
            return this;
        }

        /** Names the dead-letter queue, given the queue. The default is {@code QUEUE.dead-letter}. */
        public Builder deadLetterQueue(UnaryOperator<String> name) {
            deadLetterQueue = name;
            return this;
        }

        /** The broker's {@code consumer_timeout}, if it is not 30 minutes. Waiting messages go back after half of it. */
        public Builder consumerTimeout(Duration timeout) {
            if (timeout.compareTo(Duration.ofSeconds(1)) < 0) {
                throw new IllegalArgumentException("consumerTimeout must be at least 1 second");
            }
            consumerTimeout = timeout;
            return this;
        }

        /** The lowest {@code delivery-limit} of the quorum queues, if it is not 20. At most half of it is used. */
        public Builder deliveryLimit(int limit) {
            if (limit < 0) {
                throw new IllegalArgumentException(
                        "deliveryLimit must not be negative; use Integer.MAX_VALUE for none");
            }
            deliveryLimit = limit;
            return this;
        }

        /** How many messages a {@link RetryingConsumer} takes ahead; 100 by default. They wait behind one that fails. */
        public Builder prefetch(int messages) {
            if (messages < 1 || messages > 65_535) {
                throw new IllegalArgumentException("prefetch must be between 1 and 65535");
            }
            prefetch = messages;
            return this;
        }

        /** Takes a message that could not be dead-lettered three times running. Without one, it is tried for ever. */
        public Builder lastResort(LastResort<Delivery> taker) {
            lastResort = taker;
            return this;
        }

        public RabbitRetries build() {
            return new RabbitRetries(this);
        }
    }
}
