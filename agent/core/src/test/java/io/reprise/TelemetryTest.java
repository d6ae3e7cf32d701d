package io.reprise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.io.EOFException;
import java.net.ConnectException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TelemetryTest {
    private final Rig rig = new Rig();

    @Test
    void callsAreCountedByTheRetryTheyReachedAndTheOneThatRescuedThem() throws Exception {
        Retrier stock = rig.route("stock");
        for (int failures : List.of(0, 0, 0, 1, 1, 2)) {
            stock.call(rig.failing(failures));
        }
        rig.attemptsOfFailingCall(stock);

        Counts counts = rig.counts();
        assertThat(List.of(1, 2, 3)).map(counts::reached).containsExactly(4L, 2L, 0L);
        assertThat(List.of(1, 2, 3)).map(counts::rescuedBy).containsExactly(2L, 1L, 0L);
        assertThat(counts.get(Counter.RETRIED_MILLIS)).isEqualTo(600);
        assertThat(counts.latencyMillis(0.5)).isCloseTo(100, withinPercentage(10));
        assertThat(counts.latencyMillis(0.99)).isCloseTo(200, withinPercentage(10));
    }

    @Test
    void eachReportHasItsOwnCausesHoweverTheyAlternate() {
        Retrier stock = rig.route("stock", policy -> policy.retries(0));
        for (Exception error :
                List.of(new ConnectException(), new ConnectException(), new EOFException(), new ConnectException())) {
            var unused = stock.callAsync(() -> CompletableFuture.failedFuture(error));
        }
        assertThat(rig.counts().causes()).isEqualTo(Map.of("connect", 3L, "reset", 1L));

        rig.attemptsOfFailingCall(stock);
        assertThat(rig.counts().causes()).isEqualTo(Map.of("reset", 1L));
    }

    @Test
    void aCallWithNoRetryHasNoLatency() throws Exception {
        rig.route("stock").call(rig.failing(0));

        assertThat(rig.counts().latencyMillis(0.5)).isNull();
    }

    @Test
    void quantilesOfMergedCountsAreWithinATenthOfTheTrueOnes() {
        Random random = new Random(1);
        long[] nanos = random.doubles(10_000, 14, 28)
                .mapToLong(exponent -> (long) Math.exp(exponent))
                .sorted()
                .toArray();
        Counts[] agents = {new Counts(), new Counts(), new Counts()};
        for (long each : nanos) {
            agents[random.nextInt(agents.length)].addRetried(1, true, each);
        }

        Counts merged = agents[0].add(agents[1]).add(agents[2]);
        for (int percent = 1; percent < 100; percent++) {
            assertThat(merged.latencyMillis(percent / 100.0))
                    .isCloseTo(nanos[percent * 100 - 1] / 1e6, withinPercentage(10));
        }
    }

    @Test
    void onlyARetryThatNoAgentMadeIsAProxysRetry() {
        for (Map<String, String> headers : List.of(
                Map.of("x-envoy-attempt-count", "1"),
                Map.of("Reprise-Retry", "1", "grpc-previous-rpc-attempts", "1"),
                Map.of("x-envoy-attempt-count", "2"),
                Map.of("Reprise-Retry", "1", "x-envoy-attempt-count", "3"),
                Map.of("grpc-previous-rpc-attempts", "1"))) {
            rig.reprise.inbound(headers::get).end();
        }

        assertThat(rig.engine.drainInbound().counts())
                .isEqualTo(new Counts().add(Counter.CALLS, 5).add(Counter.RETRIES, 3));
        assertThat(rig.engine.drainInbound()).isNull();
    }
}
