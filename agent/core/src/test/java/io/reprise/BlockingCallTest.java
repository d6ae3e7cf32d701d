package io.reprise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.call.Attempt;
import io.reprise.call.RetryEvent;
import io.reprise.call.Work;
import io.reprise.decision.Reason;
import io.reprise.policy.Breaker;
import io.reprise.policy.Layer;
import io.reprise.policy.Mode;
import io.reprise.policy.Policy;
import io.reprise.snapshot.Route;
import io.reprise.snapshot.Rule;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BlockingCallTest {
    private final Rig rig = new Rig();

    @Test
    void aRetryRescuesTheCallAndIsCountedOnce() throws Exception {
        assertThat(rig.route("inventory").call(rig.failing(2))).isEqualTo("ok");

        assertThat(rig.elapsed()).isEqualTo(Rig.WAIT.multipliedBy(2));
        assertThat(rig.events).last().isEqualTo(new RetryEvent.Rescued("inventory", "", 3));
        Counts counts = rig.counts();
        assertThat(List.of(Counter.CALLS, Counter.ATTEMPTS, Counter.RETRIES, Counter.RESCUED, Counter.FAULTS))
                .map(counts::get)
                .containsExactly(1L, 3L, 2L, 1L, 2L);
        assertThat(counts.causes()).isEqualTo(Map.of("reset", 2L));
        assertThat(counts.failedCalls()).isZero();
    }

    @Test
    void theCallerGetsTheLastExceptionUnwrapped() {
        Retrier inventory = rig.route("inventory");

        assertThatThrownBy(() -> inventory.call(rig.failing(9)))
                .isExactlyInstanceOf(SocketException.class)
                .hasMessage("reset 3")
                .hasNoSuppressedExceptions();
        assertThat(rig.endings()).containsExactly(Reason.RETRIES_USED_UP);
    }

    @Test
    void anOrdinaryExceptionIsNotRetried() {
        Retrier inventory = rig.route("inventory");

        assertThatThrownBy(() -> inventory.call(() -> Integer.parseInt("x"))).isInstanceOf(NumberFormatException.class);
        assertThat(rig.endings()).containsExactly(Reason.NOT_RETRYABLE);
        assertThat(rig.counts().get(Counter.FAULTS)).isZero();
    }

    @Test
    void anInterruptDuringBackoffEndsRetriesAndKeepsTheFlag() {
        Retrier inventory = rig.route("inventory");
        rig.time.schedule(1, Thread.currentThread()::interrupt);

        assertThatThrownBy(() -> inventory.call(rig.failing(9))).hasMessage("reset 1");
        assertThat(Thread.interrupted()).isTrue();
        assertThat(rig.endings()).containsExactly(Reason.CANCELLED);
    }

    @Test
    void anInterruptedAttemptIsNeitherRetriedNorAnsweredByTheFallback() {
        ResultRetrier<String> inventory =
                rig.route("inventory", policy -> policy.retryOn("Exception")).fallback(failed -> "stale");

        assertThatThrownBy(() -> inventory.call(() -> {
                    throw new InterruptedException();
                }))
                .isInstanceOf(InterruptedException.class);
        assertThat(rig.endings()).containsExactly(Reason.CANCELLED);
    }

    @Test
    void theWindowStopsRetriesButNeverCutsAnAttempt() {
        Retrier inventory = rig.route("inventory");

        assertThatThrownBy(() -> inventory.call(() -> {
                    rig.time.advance(Duration.ofSeconds(11));
                    return rig.failing(1).run();
                }))
                .hasMessage("reset 1");
        assertThat(rig.endings()).containsExactly(Reason.OUT_OF_TIME);
    }

    @Test
    void noRetryStartsAfterASleepThatOverranTheWindow() {
        Retrier inventory = rig.route("inventory");
        rig.time.schedule(1, () -> rig.time.advance(Duration.ofMinutes(1)));

        assertThat(rig.attemptsOfFailingCall(inventory)).isEqualTo(1);
        assertThat(rig.endings()).containsExactly(Reason.OUT_OF_TIME);
    }

    @Test
    void workIsToldItsTimeLeft() {
        Retrier inventory = rig.route(
                "inventory",
                policy -> policy.attemptTimeout(Duration.ofMillis(400)).totalTimeout(Duration.ofMillis(700)));
        List<Long> told = new ArrayList<>();

        assertThatThrownBy(() -> inventory.call(attempt -> {
                    Duration left = attempt.timeLeft().orElseThrow();
                    told.add(left.toMillis());
                    rig.time.advance(left);
                    throw new SocketTimeoutException();
                }))
                .isInstanceOf(SocketTimeoutException.class);
        assertThat(told).containsExactly(400L, 200L);
        assertThat(rig.endings()).containsExactly(Reason.OUT_OF_TIME);
    }

    @Test
    void resultsDroppedForARetryAreClosedAndTheLastStaysOpen() {
        List<Response> made = new ArrayList<>();

        Response last = rig.route("inventory")
                .<Response>retryOnResult(response -> true)
                .call(() -> {
                    made.add(new Response());
                    return made.get(made.size() - 1);
                });

        assertThat(made).map(response -> response.closed).containsExactly(true, true, false);
        assertThat(last).isSameAs(made.get(2));
        assertThat(rig.endings()).containsExactly(Reason.RETRIES_USED_UP);
    }

    @Test
    void aCallThatAFallbackAnswersHasOneEnding() throws Exception {
        String answer = rig.route("inventory")
                .fallback(failed -> failed.reason() + " after " + failed.attempts())
                .call(rig.failing(9));

        assertThat(answer).isEqualTo("RETRIES_USED_UP after 3");
        Counts counts = rig.counts();
        assertThat(List.of(Counter.CALLS, Counter.FALLBACKS, Counter.RESCUED))
                .map(counts::get)
                .containsExactly(1L, 1L, 0L);
        assertThat(counts.failedCalls()).isEqualTo(1);
    }

    @Test
    void aListenerThatThrowsDoesNotReachTheCaller() throws Exception {
        Reprise reprise = Reprise.builder()
                .service("orders")
                .server((String) null)
                .time(rig.time, new SplittableRandom(1))
                .listener(event -> {
                    throw new NoClassDefFoundError("metrics");
                })
                .listener(rig.events::add)
                .build();

        assertThat(reprise.target("inventory").call(rig.failing(1))).isEqualTo("ok");
        assertThat(rig.events).hasSize(2);
    }

    @Test
    void observeModeChangesNothingAndSaysWhatItWouldHaveDone() {
        Retrier inventory =
                rig.route("inventory", policy -> policy.mode(Mode.OBSERVE).attemptTimeout(Duration.ofMillis(5)));

        for (int i = 0; i < 30; i++) {
            assertThat(rig.attemptsOfFailingCall(inventory)).isEqualTo(1);
        }
        assertThat(rig.endings()).containsOnly(Reason.OBSERVED);
        Optional<Duration> told = inventory.call(Attempt::timeLeft);
        assertThat(told).isEmpty();
        assertThat(rig.attemptsOfFailingCall(rig.route("inventory"))).isEqualTo(3);
    }

    @Test
    void backgroundWorkRetriesAnyExceptionOutsideTheBudget() {
        Policy policy = Policy.builtIn(Layer.BACKGROUND);
        Retrier job = rig.route("job", new Route(Layer.BACKGROUND, true, false, new Rule(policy), List.of()));

        for (int i = 0; i < 20; i++) {
            assertThatThrownBy(() -> job.call(() -> Integer.parseInt("x"))).isInstanceOf(NumberFormatException.class);
        }
        assertThat(rig.counts().get(Counter.ATTEMPTS)).isEqualTo(80);
    }

    @Test
    void everySuccessIsCountedWhateverTheThreads() throws Exception {
        Reprise reprise =
                Reprise.builder().service("orders").server((String) null).build();
        Retrier inventory = reprise.target("inventory");
        CompletableFuture<Void> callers = CompletableFuture.runAsync(
                () -> IntStream.range(0, 200_000).parallel().forEach(i -> inventory.call(() -> i)));

        Counts total = new Counts();
        boolean done;
        do {
            done = callers.isDone();
            reprise.engine().drain().forEach(sample -> total.add(sample.counts()));
        } while (!done);

        assertThat(total.get(Counter.CALLS)).isEqualTo(200_000);
        assertThat(total.get(Counter.ATTEMPTS)).isEqualTo(200_000);
    }

    @Test
    void aSuccessfulCallAllocatesNothing() {
        Retrier inventory = rig.route(
                "inventory", policy -> policy.breaker(Breaker.BUILT_IN).attemptTimeout(Duration.ofSeconds(1)));
        Work<String, RuntimeException> work = () -> "ok";
        var threads = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
        inventory.call(work);
        inventory.call(work);

        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 100_000; i++) {
            inventory.call(work);
        }

        // The JVM itself allocates a little as it links and compiles; one object a call would be 1.6 MB.
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(50_000);
    }

    static final class Response implements AutoCloseable {
        boolean closed;

        @Override
        public void close() {
            closed = true;
        }
    }
}
