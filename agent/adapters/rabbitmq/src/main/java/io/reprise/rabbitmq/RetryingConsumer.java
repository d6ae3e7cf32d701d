package io.reprise.rabbitmq;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.Recoverable;
import com.rabbitmq.client.ShutdownSignalException;
import io.reprise.call.Attempt;
import io.reprise.engine.Consuming;
import io.reprise.engine.Log;
import io.reprise.message.MessageHandler;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/**
 * One consumer of a queue. It handles messages in order, and acknowledges one only once it has been handled or its dead
 * letter is confirmed.
 */
public final class RetryingConsumer implements AutoCloseable {
    private final RabbitRetries rabbit;
    private final MessageHandler<Delivery> handler;
    private final Consuming consuming = new Consuming();

    RetryingConsumer(RabbitRetries rabbit, MessageHandler<Delivery> handler) {
        this.rabbit = rabbit;
        this.handler = handler;
    }

    /**
     * Consumes on this thread until {@link #close()}, an interrupt or the application's closing of the connection. It
     * subscribes again when it loses its channel.
     *
     * @throws IOException if the broker refuses the first subscription, or a connection that does not recover is lost
     */
    public void run(String queue) throws IOException {
        rabbit.prepare(queue);
        consuming.begin();
        try {
            subscribeUntilStopped(queue, rabbit.connection.get());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            consuming.end();
        }
    }

    private void subscribeUntilStopped(String queue, Connection connection) throws IOException, InterruptedException {
        boolean everSubscribed = false;
        boolean lossLogged = false;
        while (!consuming.isStopping()) {
            try (Subscription subscription = new Subscription(queue, Republisher.openChannel(connection))) {
                subscription.start();
                everSubscribed = true;
                lossLogged = false;
                subscription.consume();
            } catch (IOException | ShutdownSignalException e) {
                ShutdownSignalException loss = connection.getCloseReason();
                if (loss != null && loss.isInitiatedByApplication()) {
                    return;
                }
                if (loss == null ? !everSubscribed : !(connection instanceof Recoverable)) {
                    throw new IOException(
                            "Cannot consume " + queue + ": " + (e.getCause() != null ? e.getCause() : e), e);
                }
                if (!lossLogged) {
                    Log.write(Level.WARNING, "The consumer of " + queue + " was cut off; it will subscribe again", e);
                    lossLogged = true;
                }
                Thread.sleep(ThreadLocalRandom.current().nextLong(250, 1000));
            }
        }
    }

    /** Stops after the attempt in hand, and waits up to 30 s for that. A backoff is not waited for. */
    @Override
    public void close() {
        consuming.stop();
    }

    /** One channel's life. Its deliveries are handled on the consumer's thread, never on the connection's shared ones. */
    private final class Subscription implements AutoCloseable {
        private final String queue;
        private final Channel channel;

        /** The prefetch count bounds it. */
        private final BlockingQueue<Delivery> prefetched = new LinkedBlockingQueue<>();

        /** Once set it stays set, though the client may recover the channel: its deliveries have gone back. */
        private volatile boolean lost;

        Subscription(String queue, Channel channel) {
            this.queue = queue;
            this.channel = channel;
        }

        void start() throws IOException {
            channel.addShutdownListener(signal -> lost = true);
            channel.basicQos(rabbit.prefetch);
            channel.basicConsume(queue, false, (tag, delivery) -> prefetched.add(delivery), tag -> lost = true);
        }

        /** Returns when the consumer stops, or its messages must go back for a moment. */
        void consume() throws IOException, InterruptedException {
            while (!lost && !consuming.isStopping()) {
                Delivery delivery = prefetched.poll(100, TimeUnit.MILLISECONDS);
                if (delivery != null) {
                    if (!rabbit.waiter.seeThrough(new Received(delivery))) {
                        break;
                    }
                    channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
                }
            }
            if (lost) {
                throw new IOException("The broker ended the subscription", channel.getCloseReason());
            }
        }

        @Override
        public void close() throws IOException {
            channel.abort();
        }

        private final class Received extends RabbitMessage {
            Received(Delivery delivery) {
                super(rabbit, new Parcel(queue, delivery), Subscription.this.channel);
            }

            @Override
            public void handle(Attempt attempt) throws Exception {
                handler.handle(parcel.asFirstPublished(), attempt);
            }

            @Override
            public boolean isStopping() {
                return lost || consuming.isStopping();
            }
        }
    }
}
