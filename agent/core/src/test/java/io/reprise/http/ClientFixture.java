package io.reprise.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.reprise.Reprise;
import io.reprise.RepriseBuilder;
import io.reprise.call.RetryEvent;
import io.reprise.decision.Reason;
import io.reprise.policy.Backoff;
import io.reprise.policy.Policy;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** Agents with short waits, and peers that are closed after each test. */
@Timeout(30)
abstract class ClientFixture {
    static final HttpClient BARE =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    static final Consumer<Policy.Builder> QUICK = policy -> policy.backoff(Backoff.fixed(Duration.ofMillis(1)));

    final List<RetryEvent> events = new CopyOnWriteArrayList<>();
    final List<AutoCloseable> toClose = new ArrayList<>();

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable each : toClose) {
            each.close();
        }
    }

    Peer peer(Peer.Reply... script) throws IOException {
        Peer peer = new Peer(script);
        toClose.add(peer);
        return peer;
    }

    URI nobodyListens() throws IOException {
        try (Peer gone = new Peer(Peer.SILENCE)) {
            return gone.uri("/");
        }
    }

    RepriseBuilder agent() {
        return Reprise.builder()
                .service("orders")
                .server((String) null)
                .listener(events::add)
                .policy("stock", QUICK);
    }

    HttpClient client() {
        return client(policy -> {});
    }

    HttpClient client(Consumer<Policy.Builder> policy) {
        return agent().policy("stock", policy).build().target("stock").wrap(BARE);
    }

    static HttpRequest.Builder get(Peer peer) {
        return HttpRequest.newBuilder(peer.uri("/"));
    }

    static HttpRequest.Builder post(URI uri) {
        return HttpRequest.newBuilder(uri).POST(BodyPublishers.ofString("order"));
    }

    RetryEvent.Failed ending() {
        return (RetryEvent.Failed) events.get(events.size() - 1);
    }

    void assertEnded(int attempts, Reason reason) {
        assertThat(ending().reason()).isEqualTo(reason);
        assertThat(ending().attempts()).isEqualTo(attempts);
    }

    static void eventually(Callable<Boolean> condition) {
        await().pollInterval(Duration.ofMillis(2)).until(condition);
    }

    enum Way {
        SEND,
        SEND_ASYNC;

        HttpResponse<String> send(HttpClient client, HttpRequest.Builder request) throws Exception {
            return send(client, request, BodyHandlers.ofString());
        }

        <T> HttpResponse<T> send(HttpClient client, HttpRequest.Builder request, BodyHandler<T> handler)
                throws Exception {
            try {
                return this == SEND
                        ? client.send(request.build(), handler)
                        : client.sendAsync(request.build(), handler).get();
            } catch (ExecutionException e) {
                throw (Exception) e.getCause();
            }
        }
    }
}
