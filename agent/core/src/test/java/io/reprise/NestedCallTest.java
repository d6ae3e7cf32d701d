package io.reprise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.reprise.call.Work;
import io.reprise.chain.Chain;
import io.reprise.chain.Inbound;
import io.reprise.chain.Marks;
import io.reprise.decision.Reason;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class NestedCallTest {
    private final Rig rig = new Rig();
    private final Retrier outer = rig.route("outer");
    private final Retrier inner = rig.route("inner");

    private Inbound request(Map<String, String> headers, Runnable handler) {
        Inbound inbound = rig.reprise.inbound(headers::get);
        try (Chain.Entered entered = inbound.enter()) {
            handler.run();
        }
        return inbound;
    }

    private void fails(Retrier retrier, Work<String, ?> work) {
        assertThatThrownBy(() -> retrier.call(work)).isInstanceOf(IOException.class);
    }

    @Test
    void anOuterCallDoesNotRetryWhatAnInnerOneUsedUp() {
        Inbound inbound = request(Map.of(), () -> fails(outer, () -> inner.call(rig.failing(99))));

        assertThat(rig.attempts).isEqualTo(3);
        assertThat(rig.endings()).containsExactly(Reason.RETRIES_USED_UP, Reason.SPENT_BELOW);
        assertThat(inbound.isSpent()).isTrue();
    }

    @Test
    void nothingRetriesOnBehalfOfARetry() {
        fails(
                outer,
                () -> inner.call(() -> {
                    rig.attempts++;
                    throw new ConnectException();
                }));

        assertThat(rig.attempts).isEqualTo(1 + 2 + 2);
        assertThat(rig.endings()).contains(Reason.RETRY_ABOVE);
    }

    @Test
    void marksFollowAsynchronousAttempts() {
        Work<CompletableFuture<String>, SocketException> leaf =
                () -> CompletableFuture.completedFuture(rig.failing(1).run());
        CompletableFuture<String> call = outer.callAsync(() -> inner.callAsync(leaf));
        rig.time.advance(Duration.ofSeconds(5));

        assertThat(call).isCompletedExceptionally();
        assertThat(rig.attempts).isEqualTo(3);
    }

    @Test
    void stagesChainedOnACallStayInItsRequestAndNothingLeaksToTheThread() {
        CompletableFuture<String> answer = new CompletableFuture<>();
        List<CompletableFuture<Integer>> chained = new ArrayList<>();
        request(
                Map.of(Marks.RETRY, "1"),
                () -> chained.add(outer.callAsync(() -> answer).thenApply(ok -> rig.attemptsOfFailingCall(inner))));

        answer.complete("ok");

        assertThat(chained.get(0)).isCompletedWithValue(1);
        assertThat(rig.attemptsOfFailingCall(inner)).isEqualTo(3);
    }

    @Test
    void anUnsafeWriteStopsEveryRetryAboveItEvenIfItSucceeded() {
        Inbound inbound = request(
                Map.of(),
                () -> fails(
                        outer,
                        () -> inner.write("k", attempt -> "paid")
                                + rig.failing(1).run()));

        assertThat(rig.attempts).isEqualTo(1);
        assertThat(inbound.isSpent()).isTrue();
    }

    @Test
    void aWriteThatIsWaitingToRetryCountsUntilItEndsNeverSent() {
        List<CompletableFuture<String>> calls = new ArrayList<>();
        Inbound inbound = request(
                Map.of(),
                () -> calls.add(inner.neverSentWhen(ConnectException.class::isInstance)
                        .writeAsync("k", attempt -> CompletableFuture.failedFuture(new ConnectException()))));
        assertThat(inbound.isSpent()).isTrue();

        rig.time.advance(Duration.ofSeconds(1));
        assertThat(calls.get(0)).isCompletedExceptionally();
        assertThat(inbound.isSpent()).isFalse();
    }

    @Test
    void aFutureSharedBetweenRequestsLendsNoMarkAndLosesNoWrite() {
        CompletableFuture<String> answer = new CompletableFuture<>();
        List<CompletableFuture<String>> token = new ArrayList<>();
        List<CompletableFuture<Integer>> chained = new ArrayList<>();
        request(
                Map.of(Marks.RETRY, "1"),
                () -> token.add(outer.callAsync(() -> answer).thenApply(String::strip)));
        Inbound second = request(
                Map.of(),
                () -> chained.add(token.get(0)
                        .thenApply(ok -> inner.write("k", attempt -> "paid"))
                        .thenApply(paid -> rig.attemptsOfFailingCall(inner))));

        answer.complete("ok");

        assertThat(chained.get(0)).isCompletedWithValue(3);
        assertThat(second.isSpent()).isTrue();
    }

    @Test
    void aGatewayDoesNotInviteARetryOfAWriteThatMayHaveLanded() {
        Inbound outside = new Inbound(name -> null, true, rig.time);
        try (Chain.Entered entered = outside.enter()) {
            assertThat(outside.statusOf(catchThrowable(() -> inner.call(rig.failing(9)))))
                    .isEqualTo(503);
            assertThat(outside.statusOf(catchThrowable(
                            () -> inner.write("k", attempt -> rig.failing(9).run()))))
                    .isEqualTo(500);
        }
    }

    @Test
    void theMarkIsLeftOffWhereATryFromAboveCouldHelp() {
        Retrier noRetries = rig.route("db", policy -> policy.retries(0));

        assertThat(request(Map.of(), () -> fails(noRetries, rig.failing(9))).isSpent())
                .isFalse();
        assertThat(request(Map.of(), () -> rig.attemptsOfFailingCall(inner)).isSpent())
                .as("a fallback answered")
                .isFalse();
    }

    @Test
    void theCallersDeadlineBindsAndIsNotHeldAgainstTheTarget() {
        List<CompletableFuture<String>> calls = new ArrayList<>();
        request(
                Map.of(Marks.TIMEOUT_MS, "250"),
                () -> calls.add(inner.callAsync(() -> new CompletableFuture<String>())));
        rig.time.advance(Duration.ofMillis(250));

        assertThat(calls.get(0)).isCompletedExceptionally();
        assertThat(rig.endings()).containsExactly(Reason.OUT_OF_TIME);
        Counts counts = rig.counts();
        assertThat(counts.get(Counter.FAULTS)).isZero();
        assertThat(counts.get(Counter.EXCUSED)).isEqualTo(1);
    }

    @Test
    void anOuterTimeoutIsPassedDownAsTimeLeft() {
        Retrier limited = rig.route("limited", policy -> policy.attemptTimeout(Duration.ofMillis(300)));
        Map<String, String> sent = new HashMap<>();

        limited.call(() -> inner.call(attempt -> {
            attempt.writeMarks(sent::put);
            return "ok";
        }));

        assertThat(sent).isEqualTo(Map.of(Marks.TIMEOUT_MS, "300"));
    }
}
