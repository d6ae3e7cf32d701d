package io.reprise.rabbitmq;

import static io.reprise.fixtures.consumers.Scene.await;
import static io.reprise.fixtures.consumers.Scene.fixedWaits;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.NoOpMetricsCollector;
import io.reprise.Reprise;
import io.reprise.fixtures.consumers.ChildJvm;
import io.reprise.message.UnreadableMessageException;
import io.reprise.policy.Backoff;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class RetryingConsumerTest extends ConsumerContract {
    @Override
    RabbitRetries.Builder builder(Reprise reprise) throws Exception {
        Connection connection = connections.newConnection();
        scene.closeLater(connection::abort);
        return RabbitRetries.builder(reprise, connection);
    }

    @Override
    AutoCloseable start(RabbitRetries rabbit) {
        RetryingConsumer consumer = rabbit.consumer((delivery, attempt) -> {
            String body = new String(delivery.getBody(), UTF_8);
            if (body.equals("garbage")) {
                throw new UnreadableMessageException(new IllegalArgumentException("not an order"));
            }
            handle(
                    body,
                    delivery.getEnvelope().getRoutingKey(),
                    delivery.getProperties().getHeaders());
        });
        new Thread(() -> {
                    try {
                        consumer.run(queue);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .start();
        return consumer;
    }

    @Test
    void aConsumerKilledMidBackoffLosesNothing() throws Exception {
        String signal = queue + "-waiting";
        broker.declare(signal, Map.of());
        broker.send(queue, List.of("bad", "a"));
        Process doomed = ChildJvm.start(Doomed.class, Integer.toString(broker.port), queue, signal);
        scene.closeLater(doomed::destroyForcibly);
        await().atMost(Duration.ofSeconds(60)).until(() -> broker.channel.messageCount(signal) == 1);
        doomed.destroyForcibly().waitFor();

        scene.recover();
        consume(rabbit(fixedWaits(1)));
        scene.awaitHandled(2);
        assertThat(scene.handled).containsExactly("bad", "a");
    }

    /** In real time, as the broker's clock cannot be set. */
    @Test
    void aWaitLongerThanTheBrokersTimeoutNeverTripsIt() throws Exception {
        List<Channel> channels = new CopyOnWriteArrayList<>();
        connections.setMetricsCollector(new NoOpMetricsCollector() {
            @Override
            public void newChannel(Channel channel) {
                channels.add(channel);
            }
        });
        broker.send(queue, List.of("bad", "a"));
        String bareQueue = queue + "-bare";
        broker.declare(bareQueue, Map.of());
        broker.send(bareQueue, List.of("never acknowledged"));
        Channel bare = broker.channel.getConnection().createChannel();
        bare.basicConsume(bareQueue, false, (tag, delivery) -> {}, tag -> {});
        Backoff longer = Backoff.fixed(Broker.CONSUMER_TIMEOUT.plusSeconds(2));
        Reprise realTime = Reprise.builder()
                .service("billing")
                .policy(queue, policy -> policy.retries(1).backoff(longer))
                .build();
        consume(builder(realTime).consumerTimeout(Broker.CONSUMER_TIMEOUT).build());

        await().atMost(Duration.ofSeconds(40)).until(() -> scene.handled.size() == 1);
        assertThat(scene.runs).containsExactly("bad", "bad", "a");
        assertThat(bare.isOpen()).isFalse();
        assertThat(channels)
                .filteredOn(channel -> !channel.isOpen())
                .isNotEmpty()
                .allMatch(channel -> channel.getCloseReason().isInitiatedByApplication());
    }

    @Test
    void whatIsBeyondThePrefetchIsLeftForOtherConsumersWhileAMessageWaits() throws Exception {
        broker.send(queue, List.of("bad", "a", "b", "c"));
        consume(rabbit(fixedWaits(1), builder -> builder.prefetch(2)));
        scene.awaitWaits(1);
        await().until(() -> broker.channel.messageCount(queue) <= 2);
        assertThat(broker.drainBodies(queue)).containsExactly("b", "c");

        scene.recover();
        scene.endWaits(1);
        scene.awaitHandled(2);
        assertThat(scene.handled).containsExactly("bad", "a");
    }

    @Test
    void aMissingQueueIsReportedAtOnce() throws Exception {
        RetryingConsumer consumer = rabbit(fixedWaits(0)).consumer((delivery, attempt) -> {});
        assertThatThrownBy(() -> consumer.run("nowhere")).hasMessageContaining("no queue 'nowhere'");
    }

    /** Fails, says so on a queue, and then waits far longer than it will live. */
    static final class Doomed {
        private Doomed() {}

        public static void main(String[] arguments) throws Exception {
            Connection connection =
                    Broker.factory(Integer.parseInt(arguments[0])).newConnection();
            Channel signals = connection.createChannel();
            Reprise reprise = Reprise.builder()
                    .service("billing")
                    .policy(arguments[1], policy -> policy.backoff(Backoff.fixed(Duration.ofMinutes(4))))
                    .listener(retrying -> {
                        try {
                            signals.basicPublish("", arguments[2], null, new byte[0]);
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    })
                    .build();
            RabbitRetries.builder(reprise, connection)
                    .build()
                    .consumer((delivery, attempt) -> {
                        throw new IllegalStateException();
                    })
                    .run(arguments[1]);
        }
    }
}
