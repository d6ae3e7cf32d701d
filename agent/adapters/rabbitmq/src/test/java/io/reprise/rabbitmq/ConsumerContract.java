package io.reprise.rabbitmq;

import static io.reprise.fixtures.consumers.Scene.await;
import static io.reprise.fixtures.consumers.Scene.fixedWaits;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import com.rabbitmq.client.NoOpMetricsCollector;
import io.reprise.Reprise;
import io.reprise.call.RetryEvent;
import io.reprise.fixtures.consumers.Scene;
import io.reprise.policy.Backoff;
import io.reprise.policy.OnExhausted;
import io.reprise.policy.Policy;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every way of consuming, against a real broker. */
abstract class ConsumerContract {
    private static final AtomicInteger TESTS = new AtomicInteger();

    final Broker broker = Broker.shared();
    final String queue = "orders-" + TESTS.incrementAndGet();
    final String deadLetters = queue + ".dead-letter";
    final Scene scene = new Scene();
    final ConnectionFactory connections = Broker.factory(broker.port);
    final List<String> routingKeys = new CopyOnWriteArrayList<>();

    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final AtomicInteger channelsOpened = new AtomicInteger();
    private volatile Object lastAttemptsHeader;

    abstract RabbitRetries.Builder builder(Reprise reprise) throws Exception;

    /** Starts a consumer that passes each message to {@link #handle}. Closing it waits until it has stopped. */
    abstract AutoCloseable start(RabbitRetries rabbit) throws Exception;

    @BeforeEach
    void declareQueue() throws Exception {
        broker.declare(queue, Map.of());
        connections.setSocketConfigurator(connections.getSocketConfigurator().andThen(sockets::add));
        connections.setMetricsCollector(new NoOpMetricsCollector() {
            @Override
            public void newChannel(Channel channel) {
                channelsOpened.incrementAndGet();
            }
        });
    }

    @AfterEach
    void stop() throws Exception {
        scene.close();
    }

    @Test
    void orderIsKeptWhileAMessageWaits() throws Exception {
        broker.send(queue, List.of("a", "bad", "b"));
        AutoCloseable consumer = consume(rabbit(fixedWaits(1)));
        scene.awaitWaits(1);
        scene.recover();
        scene.endWaits(1);
        scene.awaitHandled(3);
        consumer.close();

        assertThat(scene.runs).containsExactly("a", "bad", "bad", "b");
        assertThat(broker.drain(queue)).isEmpty();
    }

    @Test
    void aDeadLetterIsKeptForGoodAndGoesNowhereElse() throws Exception {
        String audit = queue + "-audit";
        broker.declare(audit, Map.of());
        BasicProperties properties = new BasicProperties.Builder()
                .contentType("text/plain")
                .messageId("m1")
                .expiration("600000")
                .userId("guest")
                .headers(Map.of("trace", "abc", "CC", List.of(audit)))
                .build();
        broker.channel.basicPublish("", queue, properties, "bad".getBytes(UTF_8));
        consume(rabbit(fixedWaits(1)));
        scene.endWaits(1);
        awaitDeadLetters(1);

        GetResponse letter = broker.drain(deadLetters).get(0);
        assertThat(letter.getBody()).asString(UTF_8).isEqualTo("bad");
        assertThat(letter.getProps().getMessageId()).isEqualTo("m1");
        assertThat(letter.getProps().getExpiration()).isNull();
        assertThat(letter.getProps().getDeliveryMode()).isEqualTo(2);
        assertThat(header(letter, "trace")).isEqualTo("abc");
        assertThat(header(letter, "reprise-attempts")).isEqualTo("2");
        assertThat(header(letter, "reprise-user-id")).isEqualTo("guest");
        assertThat(header(letter, "reprise-error")).startsWith("java.sql.SQLException");
        assertThat(broker.drain(audit)).hasSize(1);
    }

    @Test
    void poisonAndUnreadableMessagesBlockNothingEvenUnderHold() throws Exception {
        broker.send(queue, List.of("garbage", "a", "bad", "b"));
        consume(rabbit(policy -> policy.onExhausted(OnExhausted.HOLD).neverRetryOn("java.sql.SQLException")));
        scene.awaitHandled(2);
        assertThat(broker.drainBodies(deadLetters)).containsExactly("garbage", "bad");
    }

    @Test
    void aMinutesOutageDeadLettersOnlyTheHeadOfTheQueue() throws Exception {
        broker.send(queue, hundred());
        scene.sitOutAMinutesOutage(1, () -> consume(rabbit(policy -> {})));
        await().until(() -> scene.handled.contains("99"));

        List<String> letters = broker.drainBodies(deadLetters);
        assertThat(letters).hasSizeBetween(1, 2).isEqualTo(hundred().subList(0, letters.size()));
        assertThat(scene.handled).isEqualTo(hundred().subList(letters.size(), 100));
    }

    @Test
    void aMinutesOutageDeadLettersNothingUnderHold() throws Exception {
        broker.send(queue, hundred());
        scene.sitOutAMinutesOutage(1, () -> consume(rabbit(policy -> policy.onExhausted(OnExhausted.HOLD))));
        scene.awaitHandled(100);
        assertThat(scene.handled).isEqualTo(hundred());
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "quorum"})
    void aLongWaitGoesBackToTheQueueInTimeKeepingOrderAndCount(String type) throws Exception {
        redeclare(Map.of("x-queue-type", type));
        broker.send(queue, List.of("bad", "a", "b"));
        consume(rabbit(policy ->
                policy.retries(1).backoff(Backoff.fixed(ofMinutes(20))).retryWindow(ofHours(1))));
        scene.awaitWaits(1);
        int before = channelsOpened.get();

        scene.clock.advance(ofMinutes(16));
        await().until(() -> channelsOpened.get() > before && broker.channel.consumerCount(queue) == 1);
        assertThat(scene.runs).containsExactly("bad");

        scene.endWaits(1);
        scene.awaitHandled(2);
        assertThat(scene.runs).containsExactly("bad", "bad", "a", "b");
        assertThat(header(broker.drain(deadLetters).get(0), "reprise-attempts")).isEqualTo("2");
    }

    @Test
    void aHeldMessageOutlivesAQuorumQueuesDeliveryLimitWithItsCountInAHeader() throws Exception {
        redeclare(Map.of("x-queue-type", "quorum", "x-delivery-limit", 2));
        broker.send(queue, List.of("bad"));
        consume(rabbit(
                policy ->
                        policy.retries(0).backoff(Backoff.fixed(ofMinutes(20))).onExhausted(OnExhausted.HOLD),
                builder -> builder.deliveryLimit(2)));
        for (int i = 0; i < 4; i++) {
            scene.endWaits(1);
        }
        scene.awaitWaits(1);
        scene.recover();
        scene.endWaits(1);
        scene.awaitHandled(1);

        assertThat(scene.events(RetryEvent.Rescued.class))
                .extracting(RetryEvent::attempts)
                .containsExactly(6);
    }

    @Test
    void aLostConnectionKeepsTheMessageItsPlaceAndItsCount() throws Exception {
        broker.send(queue, List.of("bad", "a"));
        consume(rabbit(fixedWaits(1)));
        scene.awaitWaits(1);
        int before = channelsOpened.get();
        sockets.get(0).close();
        await().until(() -> channelsOpened.get() > before && broker.channel.consumerCount(queue) == 1);

        scene.endWaits(1);
        scene.awaitHandled(1);
        assertThat(scene.runs).containsExactly("bad", "bad", "a");
        assertThat(broker.drainBodies(deadLetters)).containsExactly("bad");
    }

    @Test
    void whenDeadLetteringFailsTheMessageIsKeptUntilItWorks() throws Exception {
        refuseDeadLetters();
        broker.send(queue, List.of("bad", "a"));
        consume(rabbit(fixedWaits(0)));
        for (int i = 0; i < 4; i++) {
            scene.endWaits(1);
        }
        scene.awaitWaits(1);
        assertThat(scene.runs).containsExactly("bad");

        broker.channel.queueDelete(deadLetters);
        scene.endWaits(1);
        scene.awaitHandled(1);
        assertThat(broker.drainBodies(deadLetters)).containsExactly("bad");
    }

    @Test
    void aLastResortTakesWhatCannotBeDeadLettered() throws Exception {
        List<String> taken = new CopyOnWriteArrayList<>();
        refuseDeadLetters();
        broker.send(queue, List.of("bad", "a"));
        consume(rabbit(
                fixedWaits(0),
                builder -> builder.lastResort((delivery, why) -> taken.add(new String(delivery.getBody(), UTF_8)))));
        scene.endWaits(1);
        scene.endWaits(1);
        scene.awaitHandled(1);
        assertThat(taken).containsExactly("bad");
    }

    @Test
    void aFailureDuringShutdownLeavesTheQueueAsItWas() throws Exception {
        broker.send(queue, List.of("a", "b"));
        scene.failWhileClosing(() -> consume(rabbit(fixedWaits(0))));

        await().until(() -> broker.channel.messageCount(queue) == 2);
        assertThat(broker.drainBodies(queue)).containsExactly("a", "b");
        assertThat(scene.runs).containsExactly("a");
    }

    @Test
    void redriveReachesOnlyItsQueueAndKeepsTheRoutingKeyAndTheCount() throws Exception {
        String other = queue + "-other";
        broker.declare(other, Map.of());
        for (String each : List.of(queue, other)) {
            broker.channel.queueBind(each, "amq.topic", "placed." + queue);
        }
        BasicProperties text =
                new BasicProperties.Builder().contentType("text/plain").build();
        broker.channel.basicPublish("amq.topic", "placed." + queue, text, "bad".getBytes(UTF_8));
        RabbitRetries rabbit = rabbit(fixedWaits(0));
        consume(rabbit);
        awaitDeadLetters(1);

        assertThat(rabbit.redrive(queue, 100)).isEqualTo(1);
        awaitDeadLetters(2);
        scene.recover();
        assertThat(rabbit.redrive(queue, 100)).isEqualTo(1);
        scene.awaitHandled(1);

        assertThat(routingKeys).hasSize(3).containsOnly("placed." + queue);
        assertThat(lastAttemptsHeader).hasToString("2");
        assertThat(rabbit.redrive(queue, 100)).isZero();
        assertThat(broker.drain(other)).hasSize(1);
    }

    @Test
    void aRedriveThatIsRefusedLosesNothing() throws Exception {
        broker.send(queue, List.of("bad"));
        RabbitRetries rabbit = rabbit(fixedWaits(0));
        assertThat(rabbit.redrive(queue, 1)).isZero();
        AutoCloseable consumer = consume(rabbit);
        awaitDeadLetters(1);
        consumer.close();
        broker.channel.queueDelete(queue);

        assertThatThrownBy(() -> rabbit.redrive(queue, 1)).hasMessage("There is no queue named " + queue);
        await().until(() -> broker.channel.messageCount(deadLetters) == 1);
    }

    @Test
    void deadLettersGoToTheQueueNamedAndAreRedrivenFromIt() throws Exception {
        broker.send(queue, List.of("bad 1", "bad 2"));
        RabbitRetries rabbit = rabbit(fixedWaits(0), builder -> builder.deadLetterQueue(name -> "parked." + name));
        consume(rabbit);
        awaitDeadLetters(2);
        scene.recover();

        assertThat(rabbit.redrive(queue, 1)).isEqualTo(1);
        scene.awaitHandled(1);
        assertThat(scene.handled).containsExactly("bad 1");
        assertThat(broker.drainBodies("parked." + queue)).containsExactly("bad 2");
    }

    @Test
    void deadLettersAndRedrivesGoOverThePublishingConnection() throws Exception {
        AtomicInteger published = new AtomicInteger();
        ConnectionFactory counting = Broker.factory(broker.port);
        counting.setMetricsCollector(new NoOpMetricsCollector() {
            @Override
            public void basicPublish(Channel channel) {
                published.incrementAndGet();
            }
        });
        Connection publishing = scene.closeLater(counting.newConnection());
        broker.send(queue, List.of("bad"));
        RabbitRetries rabbit = rabbit(fixedWaits(0), builder -> builder.publishingConnection(publishing));
        broker.declare(deadLetters, Map.of());
        consume(rabbit);
        awaitDeadLetters(1);
        assertThat(published).hasValue(1);

        scene.recover();
        rabbit.redrive(queue, 1);
        scene.awaitHandled(1);
        assertThat(published).hasValue(2);
    }

    void handle(String body, String routingKey, Map<String, Object> headers) throws Exception {
        routingKeys.add(routingKey);
        lastAttemptsHeader = headers == null ? null : headers.get("reprise-attempts");
        scene.handle(body);
    }

    AutoCloseable consume(RabbitRetries rabbit) throws Exception {
        return scene.closeLater(start(rabbit));
    }

    RabbitRetries rabbit(Consumer<Policy.Builder> change) throws Exception {
        return rabbit(change, builder -> builder);
    }

    RabbitRetries rabbit(Consumer<Policy.Builder> change, UnaryOperator<RabbitRetries.Builder> setUp) throws Exception {
        return setUp.apply(builder(scene.reprise(queue, change))).build();
    }

    void redeclare(Map<String, Object> arguments) throws Exception {
        broker.channel.queueDelete(queue);
        broker.declare(queue, arguments);
    }

    private void refuseDeadLetters() throws Exception {
        broker.declare(deadLetters, Map.of("x-max-length", 0, "x-overflow", "reject-publish"));
    }

    private void awaitDeadLetters(int count) {
        await().until(() -> scene.events(RetryEvent.DeadLettered.class).size() == count);
    }

    private static String header(GetResponse message, String name) {
        return String.valueOf(message.getProps().getHeaders().get(name));
    }

    private static List<String> hundred() {
        return IntStream.range(0, 100).mapToObj(Integer::toString).toList();
    }
}
