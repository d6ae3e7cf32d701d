package io.reprise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.reprise.BlockingCallTest.Response;
import io.reprise.call.ContextCarrier;
import io.reprise.call.Work;
import io.reprise.decision.Reason;
import io.reprise.policy.Backoff;
import io.reprise.policy.Budget;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AsyncCallTest {
    private final Rig rig = new Rig();
    private final List<CompletableFuture<String>> started = new ArrayList<>();

    private CompletableFuture<String> hanging() {
        started.add(new CompletableFuture<>());
        return started.get(started.size() - 1);
    }

    private static <T> CompletableFuture<T> ignoringCancellation() {
        return new CompletableFuture<>() {
            @Override
            public boolean cancel(boolean interrupt) {
                return false;
            }
        };
    }

    private static <T> CompletableFuture<T> reset() {
        return CompletableFuture.failedFuture(new SocketException("reset"));
    }

    @Test
    void aFailureWrappedByAFutureIsClassifiedAndReturnedUnwrapped() {
        CompletableFuture<String> call = rig.route("inventory")
                .callAsync(() -> AsyncCallTest.<String>reset().thenApply(String::strip));
        assertThat(call).isNotDone();
        rig.time.advance(Duration.ofSeconds(1));

        assertThat(call.handle((result, error) -> error).join()).isExactlyInstanceOf(SocketException.class);
        assertThat(rig.counts().get(Counter.ATTEMPTS)).isEqualTo(3);
    }

    @Test
    void workThatThrowsInsteadOfReturningAFutureIsRetriedToo() {
        Work<String, SocketException> work = rig.failing(1);
        CompletableFuture<String> call =
                rig.route("inventory").callAsync(() -> CompletableFuture.completedFuture(work.run()));
        rig.time.advance(Rig.WAIT);

        assertThat(call).isCompletedWithValue("ok");
    }

    @Test
    void cancellingDuringBackoffStartsNothingMore() {
        CompletableFuture<String> call = rig.route("inventory").callAsync(this::hanging);
        started.get(0).completeExceptionally(new SocketException());

        call.cancel(false);
        rig.time.advance(Duration.ofMinutes(1));

        assertThat(started).hasSize(1);
        assertThat(rig.endings()).containsExactly(Reason.CANCELLED);
    }

    @Test
    void cancellingReachesTheAttemptInFlight() {
        rig.route("inventory").callAsync(this::hanging).cancel(true);

        assertThat(started.get(0)).isCancelled();
        assertThat(rig.endings()).containsExactly(Reason.CANCELLED);
        assertThat(rig.counts().get(Counter.FAULTS)).isZero();
    }

    @Test
    void timeoutsCutAttemptsAndTheWholeCall() {
        CompletableFuture<String> call = rig.route(
                        "inventory",
                        policy -> policy.attemptTimeout(Duration.ofMillis(400)).totalTimeout(Duration.ofMillis(700)))
                .callAsync(this::hanging);

        rig.time.advance(Duration.ofMillis(699));
        assertThat(started).map(Future::isCancelled).containsExactly(true, false);
        rig.time.advance(Duration.ofMillis(1));

        assertThatThrownBy(() -> call.getNow(null)).hasCauseInstanceOf(TimeoutException.class);
        assertThat(rig.endings()).containsExactly(Reason.OUT_OF_TIME);
    }

    @Test
    void aResultThatArrivesAfterItsTimeoutIsClosed() {
        CompletableFuture<Response> stubborn = ignoringCancellation();
        CompletableFuture<Response> call = rig.route(
                        "inventory", policy -> policy.retries(0).attemptTimeout(Rig.WAIT))
                .callAsync(() -> stubborn);
        rig.time.advance(Rig.WAIT);
        Response late = new Response();
        stubborn.complete(late);

        assertThat(call).isCompletedExceptionally();
        assertThat(late.closed).isTrue();
    }

    @Test
    void aResultThatArrivesAfterCancellationIsClosedAndNotCounted() {
        CompletableFuture<Response> stubborn = ignoringCancellation();
        rig.route("inventory").callAsync(() -> stubborn).cancel(true);
        assertThat(rig.endings()).containsExactly(Reason.CANCELLED);
        Response late = new Response();
        stubborn.complete(late);

        assertThat(late.closed).isTrue();
        assertThat(rig.counts().get(Counter.CALLS)).isEqualTo(1);
    }

    @Test
    void aCancellationBetweenTheAnswerAndItsDeliveryEndsTheCallOnce() {
        CompletableFuture<Response> answer = new CompletableFuture<>();
        CompletableFuture<Response> call = rig.route("inventory").callAsync(() -> answer);
        // Stages run last first, so this one comes before the call's own.
        var unused = answer.thenRun(() -> call.cancel(true));
        Response unseen = new Response();
        answer.complete(unseen);

        assertThat(call).isCancelled();
        assertThat(unseen.closed).isTrue();
        assertThat(rig.counts().get(Counter.CALLS)).isEqualTo(1);
    }

    @Test
    void aFirstAttemptThatFailsLaterIsRetriedAndTimedFromItsStart() {
        CompletableFuture<String> call = rig.route("inventory").callAsync(this::hanging);
        rig.time.advance(Duration.ofMillis(30));
        started.get(0).completeExceptionally(new SocketException());
        rig.time.advance(Rig.WAIT);
        started.get(1).complete("ok");

        assertThat(call).isCompletedWithValue("ok");
        assertThat(rig.counts().get(Counter.RETRIED_MILLIS)).isEqualTo(130);
    }

    @Test
    void stagesOnAFirstAttemptsAnswerRunInTheCallersContextOnceItIsCounted() {
        AtomicReference<String> context = new AtomicReference<>("request-1");
        Reprise reprise = local(carrying(context));
        CompletableFuture<String> seen = reprise.target("inventory")
                .callAsync(this::hanging)
                .thenApply(ok -> context.get() + " "
                        + reprise.engine().drain().get(0).counts().get(Counter.CALLS));
        context.set("idle");
        started.get(0).complete("ok");

        assertThat(seen).isCompletedWithValue("request-1 1");
        assertThat(context).hasValue("idle");
    }

    @Test
    void aPredicateOrFallbackThatThrowsStillSettlesTheFuture() {
        Error missing = new NoClassDefFoundError("gone");
        Retrier inventory = rig.route("inventory", policy -> policy.retries(0));

        CompletableFuture<String> judged = inventory
                .<String>retryOnResult(result -> {
                    throw missing;
                })
                .callAsync(this::hanging);
        started.get(0).complete("ok");
        CompletableFuture<String> fallenBack = inventory
                .<String>fallback(failed -> {
                    throw missing;
                })
                .callAsync(() -> reset());

        assertThatThrownBy(() -> judged.getNow(null)).cause().isSameAs(missing);
        assertThatThrownBy(() -> fallenBack.getNow(null)).cause().isSameAs(missing);
        assertThat(rig.counts().failedCalls()).isEqualTo(2);
    }

    @Test
    void contextIsCapturedOnceAndInstalledAroundEveryRetry() {
        AtomicReference<String> context = new AtomicReference<>("request-1");
        Reprise reprise = local(carrying(context));
        List<String> seen = new ArrayList<>();

        CompletableFuture<String> call = reprise.target("inventory").callAsync(() -> {
            seen.add(context.get());
            return reset();
        });
        context.set("idle");
        rig.time.advance(Duration.ofSeconds(5));

        assertThat(call).isCompletedExceptionally();
        assertThat(seen).containsExactly("request-1", "request-1", "request-1");
        assertThat(context).hasValue("idle");
    }

    @Test
    void aBrokenContextCarrierCostsOnlyTheContext() {
        Work<String, SocketException> work = rig.failing(2);
        CompletableFuture<String> call = local(() -> task -> {
                    throw new IllegalStateException();
                })
                .target("inventory")
                .callAsync(() -> CompletableFuture.completedFuture(work.run()));
        rig.time.advance(Duration.ofSeconds(5));

        assertThat(call).isCompletedWithValue("ok");
    }

    private static ContextCarrier carrying(AtomicReference<String> context) {
        return () -> {
            String captured = context.get();
            return task -> {
                String before = context.getAndSet(captured);
                task.run();
                context.set(before);
            };
        };
    }

    private Reprise local(ContextCarrier carrier) {
        return Reprise.builder()
                .service("orders")
                .server((String) null)
                .time(rig.time, new SplittableRandom(1))
                .context(carrier)
                .build();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eachCallEndsOnceHoweverAnswerTimerAndCancellationRace(boolean timed) throws Exception {
        int calls = 3000;
        Reprise reprise = Reprise.builder()
                .service("orders")
                .server((String) null)
                .policy(
                        "inventory",
                        policy -> policy.attemptTimeout(timed ? Duration.ofMillis(1) : null)
                                .backoff(Backoff.fixed(Duration.ZERO))
                                .budget(new Budget(10_000, 1)))
                .build();
        ScheduledExecutorService network = Executors.newScheduledThreadPool(2);
        Random random = new Random(7);
        List<CompletableFuture<String>> futures = new ArrayList<>();
        try {
            for (int i = 0; i < calls; i++) {
                CompletableFuture<String> call = reprise.target("inventory").callAsync(() -> {
                    CompletableFuture<String> answer = new CompletableFuture<>();
                    var unused =
                            network.schedule(() -> answer.complete("ok"), random.nextInt(2000), TimeUnit.MICROSECONDS);
                    return answer;
                });
                var unusedCancel =
                        network.schedule(() -> call.cancel(true), random.nextInt(3000), TimeUnit.MICROSECONDS);
                futures.add(call);
            }
            CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new))
                    .exceptionally(error -> null)
                    .get(30, TimeUnit.SECONDS);
            Counts total = new Counts();
            await().untilAsserted(() -> {
                reprise.engine().drain().forEach(sample -> total.add(sample.counts()));
                assertThat(total.get(Counter.CALLS)).isEqualTo(calls);
            });
            assertThat(total.get(Counter.ATTEMPTS)).isEqualTo(calls + total.get(Counter.RETRIES));
        } finally {
            network.shutdownNow();
        }
    }
}
