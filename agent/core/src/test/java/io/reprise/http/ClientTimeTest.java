package io.reprise.http;

import static io.reprise.http.Peer.SILENCE;
import static io.reprise.http.Peer.partial;
import static io.reprise.http.Peer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.Reprise;
import io.reprise.decision.Reason;
import io.reprise.policy.Backoff;
import io.reprise.policy.Jitter;
import io.reprise.policy.Policy;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Timeouts, deadlines, cancellation and interruption. */
class ClientTimeTest extends ClientFixture {
    private static final Duration SHORT = Duration.ofMillis(400);
    private static final Consumer<Policy.Builder> LONG_WAIT =
            policy -> policy.backoff(Backoff.fixed(Duration.ofSeconds(9)).withJitter(Jitter.NONE));

    @BeforeAll
    static void loadTheClientBeforeAnyClockRuns() throws Exception {
        try (Peer peer = new Peer(status(200))) {
            Way.SEND_ASYNC.send(BARE, get(peer));
        }
    }

    @ParameterizedTest
    @EnumSource
    void theAttemptTimeoutCoversHeadersAndBody(Way way) throws Exception {
        Peer peer = peer(SILENCE, partial(200, "stalls", 100), status(200));

        assertThat(way.send(client(policy -> policy.attemptTimeout(SHORT)), get(peer))
                        .body())
                .isEqualTo("body of 200");

        assertThat(peer.header("Reprise-Timeout-Ms"))
                .allSatisfy(left -> assertThat(Long.parseLong(left)).isBetween(1L, 400L));
        eventually(() -> peer.open.get() == 1);
    }

    @ParameterizedTest
    @EnumSource
    void theTotalTimeoutCoversAStreamedBodyAndAFailuresBody(Way way) throws Exception {
        HttpClient client = client(policy -> policy.totalTimeout(SHORT));
        Peer peer = peer(partial(200, "stalls", 100), partial(404, "stalls", 100));

        InputStream body =
                way.send(client, get(peer), BodyHandlers.ofInputStream()).body();
        assertThatThrownBy(body::readAllBytes).hasRootCauseInstanceOf(HttpTimeoutException.class);
        assertThatThrownBy(() -> way.send(client, get(peer))).isInstanceOf(HttpTimeoutException.class);

        eventually(() -> peer.open.get() == 0);
    }

    @ParameterizedTest
    @EnumSource
    void theCallersDeadlineEndsTheCallAndThenStopsNewOnes(Way way) throws Exception {
        Reprise reprise = agent().build();
        HttpClient client = reprise.target("stock").wrap(BARE);
        Peer peer = peer(SILENCE);

        try (var entered =
                reprise.inbound(Map.of("Reprise-Timeout-Ms", "400")::get).enter()) {
            assertThatThrownBy(() -> way.send(client, get(peer))).isInstanceOf(HttpTimeoutException.class);
            assertEnded(1, Reason.OUT_OF_TIME);
            assertThatThrownBy(() -> way.send(client, post(peer.uri("/")))).isInstanceOf(HttpTimeoutException.class);
        }

        assertThat(peer.connections).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void theRequestsOwnTimeoutAppliesToEachAttempt(Way way) throws Exception {
        Peer peer = peer(SILENCE, status(200));
        assertThat(way.send(client(), get(peer).timeout(SHORT)).statusCode()).isEqualTo(200);
    }

    @Test
    void cancellingEvenADerivedFutureReachesTheExchange() throws Exception {
        for (Peer.Reply stall : List.of(SILENCE, partial(200, "stalls", 100), partial(404, "stalls", 100))) {
            Peer peer = peer(stall);
            var body = client().sendAsync(get(peer).build(), BodyHandlers.ofString())
                    .thenApply(HttpResponse::body);
            eventually(() -> peer.seen.size() == 1);

            body.cancel(true);

            eventually(() -> peer.open.get() == 0);
            assertThat(peer.seen).hasSize(1);
        }
    }

    @Test
    void cancellingInABackoffEndsTheCallAndReleasesItsResponse() throws Exception {
        Peer peer = peer(partial(503, "stalls", 100));
        var call = client(LONG_WAIT).sendAsync(get(peer).build(), BodyHandlers.ofString());
        eventually(() -> events.size() == 1);

        call.cancel(true);

        eventually(() -> peer.open.get() == 0);
        assertEnded(1, Reason.CANCELLED);
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false"})
    void anInterruptThrowsAndReleasesTheConnection(boolean inBackoff, boolean timed) throws Exception {
        Peer peer = peer(inBackoff ? partial(503, "stalls", 100) : SILENCE);
        HttpClient client =
                client(LONG_WAIT.andThen(policy -> policy.attemptTimeout(timed ? Duration.ofMinutes(1) : null)));
        FutureTask<?> sending = new FutureTask<>(() -> Way.SEND.send(client, get(peer)));
        Thread thread = new Thread(sending);
        thread.start();
        eventually(() -> inBackoff ? events.size() == 1 : peer.seen.size() == 1);

        thread.interrupt();

        assertThatThrownBy(sending::get).hasCauseInstanceOf(InterruptedException.class);
        eventually(() -> peer.open.get() == 0);
        assertEnded(1, Reason.CANCELLED);
    }

    @Test
    void stagesAfterAFailedResponseStayOnBehalfOfTheRequest() throws Exception {
        Reprise reprise = agent().build();
        HttpClient client = reprise.target("stock").wrap(BARE);
        Peer first = peer(partial(404, "", 1));
        Peer second = peer(status(503));
        CompletableFuture<?> both;
        try (var entered = reprise.inbound(Map.of("Reprise-Retry", "1")::get).enter()) {
            both = client.sendAsync(get(first).build(), BodyHandlers.ofString())
                    .thenCompose(missing -> client.sendAsync(get(second).build(), BodyHandlers.ofString()));
        }
        eventually(() -> events.size() == 1);

        first.connections.get(0).getOutputStream().write('x');
        both.get();

        assertThat(second.header("Reprise-Retry")).containsExactly("1");
    }
}
