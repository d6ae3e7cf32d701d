package io.reprise.decision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.Test;

class RetryDecisionTest {
    private static final Policy BUILT_IN = Policy.builtIn(Layer.SERVICE);

    private static Decision decide(Policy policy, Failure failure) {
        return RetryDecision.decide(policy, RetryState.FIRST_ATTEMPT, failure, () -> 0, new SplittableRandom(1));
    }

    private static boolean retries(Policy policy, Failure failure) {
        return decide(policy, failure) instanceof Decision.Wait;
    }

    @Test
    void networkErrorsAreToldApartThroughTheirWrappers() {
        Map<Throwable, String> causes = Map.of(
                new UncheckedIOException(new ConnectException()),
                "connect",
                new HttpConnectTimeoutException(""),
                "connect",
                new ConnectException().initCause(new UnresolvedAddressException()),
                "dns",
                new UnknownHostException(),
                "dns",
                new HttpTimeoutException(""),
                "timeout",
                new ExecutionException(new SocketTimeoutException()),
                "timeout",
                new IOException("connection closed"),
                "reset",
                new IOException(new EOFException()),
                "reset");

        causes.forEach((error, cause) -> {
            assertThat(Failure.of(error).cause()).isEqualTo(cause);
            assertThat(retries(BUILT_IN, Failure.of(error))).isTrue();
        });
    }

    @Test
    void permanentErrorsAreNotRetriedAndNoMessageBecomesACause() {
        for (Throwable error : List.of(
                new FileNotFoundException("secret"),
                new IOException(new SSLHandshakeException("secret")),
                new IllegalStateException("secret"))) {
            assertThat(decide(BUILT_IN, Failure.of(error))).isEqualTo(new Decision.Stop(Reason.NOT_RETRYABLE));
            assertThat(Failure.of(error).cause()).isEqualTo(error.getClass().getName());
        }
    }

    @Test
    void onlyTransientStatusesAreRetriedUnlessListed() {
        assertThat(IntStream.range(400, 600).filter(status -> retries(BUILT_IN, Failure.ofStatus("" + status))))
                .containsExactly(408, 429, 502, 503, 504);

        Policy listed = BUILT_IN.toBuilder()
                .retryOn("transient", "5XX")
                .neverRetryOn("501", "429")
                .build();
        assertThat(IntStream.of(408, 429, 500, 501).filter(status -> retries(listed, Failure.ofStatus("" + status))))
                .containsExactly(408, 500);
    }

    @Test
    void exceptionNamesMatchSubclassesAndCauses() {
        Policy policy = BUILT_IN.toBuilder()
                .retryOn("java.lang.IllegalArgumentException")
                .neverRetryOn("FileNotFoundException")
                .build();

        assertThat(retries(policy, Failure.of(new RuntimeException(new NumberFormatException()))))
                .isTrue();
        assertThat(retries(policy, Failure.of(new IllegalArgumentException(new FileNotFoundException()))))
                .isFalse();
    }

    @Test
    void aStatusReportedAsABareIoExceptionIsJudgedAsThatStatus() {
        assertThat(retries(BUILT_IN, Failure.of(new IOException("Server returned HTTP response code: 403 for URL: x"))))
                .isFalse();
        assertThat(retries(BUILT_IN, Failure.of(new IOException("Unexpected code Response{protocol=h2, code=500}"))))
                .isFalse();
        assertThat(Failure.of(new IOException("HTTP 503")).cause()).isEqualTo("503");
        assertThat(Failure.of(new IOException("closed after 404 bytes")).cause())
                .isEqualTo("reset");
    }

    @Test
    void aWriteThatComesBackSpentMayHaveLanded() {
        assertThat(Failure.ofStatus("503").mayHaveLanded()).isFalse();
        assertThat(Failure.ofStatus("503").spent().mayHaveLanded()).isTrue();
    }

    @Test
    void aLoopOfCausesEnds() {
        Exception first = new Exception();
        first.initCause(new CompletionException(first));

        assertThat(retries(BUILT_IN, Failure.of(first))).isFalse();
    }

    @Test
    void aMisspeltConditionIsRefused() {
        assertThatThrownBy(() -> BUILT_IN.toBuilder().retryOn("timeouts"))
                .hasMessageContainingAll("retryOn", "timeouts");
    }

    @Test
    void retryAfterIsObeyedWithinTheWindowAndEndsTheCallBeyondIt() {
        Decision soon = decide(BUILT_IN, Failure.ofStatus("429").retryAfter(Duration.ofSeconds(3)));
        assertThat(((Decision.Wait) soon).nanos()).isBetween(3_000_000_000L, 3_300_000_000L);

        for (Duration late : List.of(Duration.ofHours(1), Duration.ofMillis(Long.MAX_VALUE))) {
            assertThat(decide(BUILT_IN, Failure.ofStatus("429").retryAfter(late)))
                    .isEqualTo(new Decision.Stop(Reason.OUT_OF_TIME));
        }
    }

    @Test
    void aClientLibrarysOwnResendUsesUpARetry() {
        assertThat(decide(
                        Policy.builtIn(Layer.GATEWAY),
                        Failure.of(new EOFException()).resent(1)))
                .isEqualTo(new Decision.Stop(Reason.RETRIES_USED_UP));
    }
}
