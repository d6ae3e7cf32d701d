package io.reprise;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.call.Attempt;
import io.reprise.call.DeadLetter;
import io.reprise.call.RetryEvent;
import io.reprise.call.Work;
import io.reprise.decision.Reason;
import io.reprise.engine.Delivery;
import io.reprise.engine.Inbox;
import io.reprise.engine.Message;
import io.reprise.message.UnreadableMessageException;
import io.reprise.policy.Backoff;
import io.reprise.policy.Breaker;
import io.reprise.policy.Jitter;
import io.reprise.policy.Layer;
import io.reprise.policy.OnExhausted;
import io.reprise.policy.Policy;
import io.reprise.snapshot.Pause;
import io.reprise.snapshot.Route;
import io.reprise.snapshot.Rule;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class MessageTest {
    private final Rig rig = new Rig();
    private final Inbox inbox = new Inbox(rig.engine, "events");
    private final Order order = new Order();
    private Delivery delivery = inbox.receive();

    @Test
    void anyExceptionIsRetriedThenDeadLetteredAndCountedOnce() {
        policy(policy -> {});
        order.work = throwing(new CancellationException());

        assertThat(runFor(ofMinutes(1))).isTrue();

        assertThat(order.attemptsAt).containsExactly(0L, 5L, 15L, 35L);
        assertThat(order.letters).extracting(DeadLetter::reason).containsExactly(Reason.RETRIES_USED_UP);
        assertThat(events(RetryEvent.DeadLettered.class)).hasSize(1);
        Counts counts = rig.counts();
        assertThat(counts.get(Counter.CALLS)).isEqualTo(1);
        assertThat(counts.get(Counter.RETRIES)).isEqualTo(3);
        assertThat(counts.ended(Reason.RETRIES_USED_UP)).isEqualTo(1);
        assertThat(counts.get(Counter.DEAD_LETTERS)).isEqualTo(1);
        assertThat(counts.reached(3)).isEqualTo(1);
        assertThat(counts.get(Counter.RETRIED_MILLIS)).isEqualTo(35_000);
    }

    @Test
    void noBudgetRunsOutHoweverManyMessagesFail() {
        policy(policy -> {});
        for (int i = 0; i < 20; i++) {
            delivery = inbox.receive();
            runFor(ofMinutes(1));
        }
        assertThat(order.attemptsAt).hasSize(80);
    }

    @Test
    void callsInARetriedHandlerKeepTheirOwnRetriesAndDoNotStopIts() {
        policy(policy -> {});
        Retrier stock = rig.route("stock");
        order.work = () -> stock.call(rig.failing(3));

        runFor(ofMinutes(1));

        assertThat(order.attemptsAt).hasSize(4);
        assertThat(rig.attempts).isGreaterThan(9);
    }

    @Test
    void holdKeepsTryingAtTheLongestWaitAndCountsOneRescue() {
        policy(policy -> policy.onExhausted(OnExhausted.HOLD));
        assertThat(runFor(ofMinutes(10))).isFalse();
        assertThat(order.attemptsAt).startsWith(0L, 5L, 15L, 35L, 95L, 155L, 215L);

        order.work = () -> "ok";
        assertThat(runFor(ofMinutes(2))).isTrue();

        assertThat(order.letters).isEmpty();
        assertThat(events(RetryEvent.Held.class)).hasSize(1);
        Counts counts = rig.counts();
        assertThat(counts.get(Counter.CALLS)).isEqualTo(1);
        assertThat(counts.get(Counter.RESCUED)).isEqualTo(1);
    }

    @Test
    void changingHoldToDeadLetterReleasesAHeldMessage() {
        policy(policy -> policy.onExhausted(OnExhausted.HOLD));
        runFor(ofMinutes(10));
        policy(policy -> {});
        assertThat(runFor(ofMinutes(2))).isTrue();
        assertThat(order.letters).hasSize(1);
    }

    @Test
    void whatCanNeverSucceedIsDeadLetteredAtOnceEvenUnderHold() {
        policy(policy -> policy.onExhausted(OnExhausted.HOLD).neverRetryOn("java.lang.IllegalArgumentException"));
        for (Exception poison :
                List.of(new NumberFormatException(), new UnreadableMessageException(new EOFException()))) {
            order.work = throwing(poison);
            assertThat(inbox.receive().advance(order)).isEqualTo(Delivery.DONE);
        }
        assertThat(order.letters).extracting(DeadLetter::reason).containsOnly(Reason.NOT_RETRYABLE);
    }

    @Test
    void aDecoderWhoseConnectionIsResetIsRetried() {
        policy(policy -> {});
        order.work = throwing(new UnreadableMessageException(new SocketException("Connection reset")));
        assertThat(delivery.advance(order)).isEqualTo(ofSeconds(5).toNanos());
    }

    @Test
    void aRunOfUnreadableMessagesIsHeldUntilOneIsHandled() {
        policy(policy -> policy.onExhausted(OnExhausted.HOLD));
        for (int run = 1; run <= 2; run++) {
            order.work = throwing(new UnreadableMessageException(new IllegalStateException("registry is down")));
            for (int i = 0; i < 3; i++) {
                assertThat(inbox.receive().advance(order)).isEqualTo(Delivery.DONE);
            }
            delivery = inbox.receive();
            assertThat(runFor(ofMinutes(5))).isFalse();

            order.work = () -> "handled";
            assertThat(runFor(ofMinutes(1))).isTrue();
            assertThat(order.letters).hasSize(3 * run);
        }
    }

    @Test
    void rejectionsAreDeadLetteredAtOnceHoweverMany() {
        policy(policy -> {});
        order.work = throwing(UnreadableMessageException.rejection(new IllegalStateException()));
        for (int i = 0; i < 10; i++) {
            assertThat(inbox.receive().advance(order)).isEqualTo(Delivery.DONE);
        }
    }

    @Test
    void aDecoderThatCannotConnectIsRetried() {
        policy(policy -> {});
        order.work = throwing(new UnreadableMessageException(new ConnectException()));
        assertThat(delivery.advance(order)).isEqualTo(ofSeconds(5).toNanos());
    }

    @Test
    void aPauseThatNamesTheRouteHoldsTheMessageWithTheClockStopped() {
        policy(policy -> {});
        delivery.advance(order);
        rig.push(new Pause("events", true, rig.time.now().plus(ofHours(1))));

        assertThat(runFor(ofMinutes(59))).isFalse();
        assertThat(order.attemptsAt).hasSize(1);
        assertThat(events(RetryEvent.Held.class))
                .extracting(RetryEvent.Held::reason)
                .containsExactly(Reason.PAUSED);

        assertThat(runFor(ofMinutes(2))).isTrue();
        assertThat(order.attemptsAt).hasSize(4);
    }

    @Test
    void anOpenBreakerHoldsMessagesUntilAProbeSucceeds() {
        policy(policy -> policy.retries(0).breaker(new Breaker(0.5, 2, ofSeconds(10), ofSeconds(30), 1)));
        inbox.receive().advance(order);
        inbox.receive().advance(order);
        order.work = () -> "ok";

        assertThat(runFor(ofMinutes(1))).isTrue();

        assertThat(order.attemptsAt).containsExactly(0L, 0L, 30L);
        assertThat(events(RetryEvent.Held.class))
                .extracting(RetryEvent.Held::reason)
                .containsExactly(Reason.BREAKER);
    }

    @Test
    void theAttemptTimeoutLimitsTheHandlersCallsButTheTotalTimeoutDoesNot() {
        policy(policy -> policy.attemptTimeout(ofSeconds(3)).totalTimeout(ofSeconds(1)));
        Retrier stock = rig.route("stock");
        List<Duration> left = new ArrayList<>();
        order.work = () -> stock.call(attempt -> left.add(attempt.timeLeft().orElseThrow()));

        runFor(ofMinutes(1));

        assertThat(left).containsExactly(ofSeconds(3));
    }

    @Test
    void aWiderPauseLeavesMessagesAlone() {
        policy(policy -> {});
        rig.push(new Pause(null, false, rig.time.now().plus(ofHours(1))));
        assertThat(runFor(ofMinutes(1))).isTrue();
    }

    @Test
    void aFailedMessageWaitsForItsPolicy() {
        assertThat(runFor(ofHours(1))).isFalse();
        assertThat(order.attemptsAt).hasSize(1);

        policy(policy -> {});
        assertThat(runFor(ofMinutes(1))).isTrue();
        assertThat(order.attemptsAt).hasSize(4);
    }

    @Test
    void aFailureDuringShutdownIsNeverDeadLettered() {
        policy(policy -> policy.retries(0));
        order.work = () -> {
            order.stopping = true;
            throw new IOException("pool closed");
        };
        assertThat(delivery.advance(order)).isNotEqualTo(Delivery.DONE);
        assertThat(runFor(ofMinutes(1))).isFalse();
        assertThat(order.letters).isEmpty();
        assertThat(rig.counts().get(Counter.CALLS)).isZero();
    }

    @Test
    void anInterruptedHandlerKeepsItsMessageAndTheFlag() {
        policy(policy -> policy.retries(0));
        order.work = throwing(new InterruptedException());
        delivery.advance(order);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(order.letters).isEmpty();
    }

    @Test
    void storedProgressCarriesTheCountAndTheWait() {
        policy(policy -> {});
        runFor(ofSeconds(6));
        assertThat(delivery.progress()).isEqualTo("reprise/1 2 2 10000 15000 1893456015000");

        delivery = inbox.resume(delivery.progress());
        runFor(ofMinutes(1));

        assertThat(order.attemptsAt).containsExactly(0L, 5L, 15L, 35L);
        assertThat(order.letters.get(0).attempts()).isEqualTo(4);
    }

    @Test
    void foreignOrAbsurdProgressBlocksNothing() {
        policy(policy -> {});
        assertThat(inbox.resume("another tool's note").waitNanos()).isZero();
        assertThat(inbox.resume("reprise/1 1 1 999999999999 0 999999999999999").waitNanos())
                .isEqualTo(ofMinutes(5).toNanos());
    }

    @Test
    void aMessageIsNotDoneUntilItsDeadLetterIsConfirmed() {
        policy(policy -> policy.retries(0));
        order.confirmation = new CompletableFuture<>();
        assertThat(runFor(ofMinutes(1))).isFalse();

        order.confirmation.complete(null);
        assertThat(delivery.advance(order)).isEqualTo(Delivery.DONE);
        assertThat(order.letters).hasSize(1);
    }

    @Test
    void failedDeadLetteringBacksOffWithoutRunningTheHandlerUntilALastResortTakesIt() {
        policy(policy -> policy.retries(0));
        order.confirmation = CompletableFuture.failedFuture(new IOException("no room"));
        assertThat(runFor(ofMinutes(10))).isFalse();
        assertThat(order.attemptsAt).hasSize(1);
        assertThat(events(RetryEvent.DeadLetterFailed.class)).hasSizeBetween(10, 20);
        assertThat(rig.endings()).isEmpty();

        order.hasLastResort = true;
        assertThat(runFor(ofMinutes(2))).isTrue();
        assertThat(events(RetryEvent.DeadLettered.class)).singleElement().matches(RetryEvent.DeadLettered::lastResort);
    }

    @Test
    void failureHeadersAreBoundedAndAddUpAttempts() {
        Exception huge = new IOException("x".repeat(1_000_000), new StackOverflowError("y".repeat(1_000_000)));
        var headers = new DeadLetter("orders", 4, Reason.RETRIES_USED_UP, huge, rig.time.now()).headers("4");
        assertThat(String.join("", headers.values())).hasSizeLessThan(3300);
        assertThat(headers).containsEntry(DeadLetter.ATTEMPTS, "8");
    }

    private void policy(Consumer<Policy.Builder> change) {
        Policy.Builder policy = Policy.builtIn(Layer.BACKGROUND).toBuilder()
                .backoff(Backoff.exponential(ofSeconds(5), ofMinutes(1)).withJitter(Jitter.NONE));
        change.accept(policy);
        rig.route("events", new Route(Layer.BACKGROUND, false, false, new Rule(policy.build()), List.of()));
    }

    /** Whether the message was done within the time. */
    private boolean runFor(Duration limit) {
        long end = rig.time.nanos() + limit.toNanos();
        while (rig.time.nanos() < end) {
            long wait = delivery.advance(order);
            if (wait == Delivery.DONE) {
                return true;
            }
            rig.time.advance(Duration.ofNanos(Math.min(wait, end - rig.time.nanos())));
        }
        return false;
    }

    private <T> List<T> events(Class<T> kind) {
        return rig.events.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    private static Work<?, ?> throwing(Exception error) {
        return () -> {
            throw error;
        };
    }

    private final class Order implements Message {
        final List<Long> attemptsAt = new ArrayList<>();
        final List<DeadLetter> letters = new ArrayList<>();
        Work<?, ?> work = throwing(new IllegalStateException("database down"));
        CompletableFuture<Void> confirmation = CompletableFuture.completedFuture(null);
        boolean stopping;
        boolean hasLastResort;

        @Override
        public void handle(Attempt attempt) throws Exception {
            attemptsAt.add(rig.elapsed().toSeconds());
            work.run();
        }

        @Override
        public boolean isStopping() {
            return stopping;
        }

        @Override
        public CompletableFuture<?> deadLetter(DeadLetter why) {
            letters.add(why);
            return confirmation;
        }

        @Override
        public boolean takeAsLastResort(DeadLetter why) {
            return hasLastResort;
        }

        @Override
        public String key() {
            return "order-1";
        }

        @Override
        public String position() {
            return "first";
        }
    }
}
