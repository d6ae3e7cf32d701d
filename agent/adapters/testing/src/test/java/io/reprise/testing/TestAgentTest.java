package io.reprise.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.call.RetryEvent;
import io.reprise.decision.Reason;
import io.reprise.policy.Backoff;
import io.reprise.policy.Jitter;
import java.net.ConnectException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class TestAgentTest {
    private final TestAgent agent = new TestAgent(builder -> builder.policy(
            "inventory",
            policy -> policy.backoff(Backoff.fixed(Duration.ofMinutes(1)).withJitter(Jitter.NONE))
                    .retryWindow(Duration.ofMinutes(10))
                    .attemptTimeout(Duration.ofSeconds(1))));

    private static void callWhileDown(TestAgent agent) {
        assertThatThrownBy(() -> agent.reprise().target("inventory").call(() -> {
                    throw new ConnectException();
                }))
                .isInstanceOf(ConnectException.class);
    }

    @Test
    void blockingWaitsPassAtOnceAndAreRecorded() {
        callWhileDown(agent);
        assertThat(agent.elapsed()).hasMinutes(2);
        assertThat(agent.retries()).hasSize(2);
        assertThat(agent.failures()).extracting(RetryEvent.Failed::reason).containsExactly(Reason.RETRIES_USED_UP);
    }

    @Test
    void aServerOrSnapshotThatIsConfiguredIsIgnored() {
        TestAgent local =
                new TestAgent(builder -> builder.server("not even a URL").snapshot(Path.of("missing")));
        callWhileDown(local);
        assertThat(local.retries()).hasSize(2);
    }

    @Test
    void jitterIsTheSameInEveryRun() {
        TestAgent one = new TestAgent();
        TestAgent other = new TestAgent();
        callWhileDown(one);
        callWhileDown(other);
        assertThat(one.elapsed()).isPositive().isEqualTo(other.elapsed());
    }

    @Test
    void awaitSkipsBackoffsButTimesNoAttemptOut() throws Exception {
        CompletableFuture<Integer> call = agent.reprise()
                .target("inventory")
                .callAsync(attempt -> CompletableFuture.supplyAsync(attempt::number)
                        .thenCompose(number -> number < 3
                                ? CompletableFuture.failedFuture(new ConnectException())
                                : CompletableFuture.completedFuture(number)));

        assertThat(agent.await(call)).isEqualTo(3);
        assertThat(agent.elapsed()).hasMinutes(2);
        assertThat(agent.retries()).extracting(RetryEvent.Retrying::cause).containsOnly("connect");
    }

    @Test
    void advancingRunsTimeouts() {
        CompletableFuture<String> call =
                agent.reprise().target("inventory").callAsync(() -> new CompletableFuture<String>());
        agent.advance(Duration.ofMinutes(3));
        assertThatThrownBy(call::join).hasCauseInstanceOf(TimeoutException.class);
        assertThat(agent.events()).hasSize(3);
    }
}
