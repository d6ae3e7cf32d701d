package io.reprise.quarkus;

import static io.reprise.contract.Peer.partial;
import static io.reprise.contract.Peer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusMock;
import io.quarkus.test.junit.QuarkusTest;
import io.reprise.chain.Marks;
import io.reprise.contract.HttpFixture;
import io.reprise.contract.Peer;
import io.reprise.method.Retry;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Marks in and out of a running application, and the context that attempts run in. */
@QuarkusTest
class ShopTest extends HttpFixture {
    private static final HttpClient CALLER =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @TestHTTPResource
    URI shop;

    @RestClient
    StockClient stock;

    private CompletableFuture<HttpResponse<String>> ask(String way, Object url, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(shop.resolve("/" + way + "?url=" + url));
        return CALLER.sendAsync(
                (headers.length == 0 ? request : request.headers(headers)).build(), BodyHandlers.ofString());
    }

    private void useAFreshBudget() {
        QuarkusMock.installMockForType(new RetryMethods(agent(QUICK)), RetryMethods.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"blocking", "uni", "stage", "callback", "jdk"})
    void marksThatComeInGoOutAndStopRetries(String way) throws Exception {
        Peer peer = peer(status(503));
        ask(way, peer.uri("/"), Marks.RETRY, "1", Marks.TIMEOUT_MS, "20000").get();

        assertThat(peer.header(Marks.RETRY)).containsExactly("1");
        assertThat(Long.parseLong(peer.header(Marks.TIMEOUT_MS).get(0))).isBetween(1L, 20_000L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"blocking", "uni", "stage", "callback"})
    void anUncaughtFailureThatUsedUpItsRetriesLeavesAs503AndSpent(String way) throws Exception {
        useAFreshBudget();
        HttpResponse<String> response = ask(way, peer(Peer.DROP).uri("/")).get();
        assertThat(response.statusCode()).isEqualTo(503);
        assertThat(response.headers().firstValue(Marks.SPENT)).hasValue("1");
    }

    @ParameterizedTest
    @CsvSource({"bug, 500", "fallback, 200", "uni, 503"})
    void aBugAFallbackAndATargetNeverReachedAreNotSpent(String way, int status) throws Exception {
        useAFreshBudget();
        HttpResponse<String> response = ask(way, nobodyListens()).get();
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.headers().firstValue(Marks.SPENT)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"blocking", "callback"})
    void requestsThatShareThreadsKeepTheirOwnMarks(String way) throws Exception {
        Peer marked = peer(status(200));
        Peer plain = peer(status(200));
        List<CompletableFuture<?>> all = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            all.add(ask(way, marked.uri("/"), Marks.RETRY, "1"));
            all.add(ask(way, plain.uri("/")));
        }
        all.forEach(CompletableFuture::join);

        assertThat(marked.header(Marks.RETRY)).hasSize(30).containsOnly("1");
        assertThat(plain.header(Marks.RETRY)).hasSize(30).containsOnlyNulls();
    }

    @Test
    void everyAttemptAndTheResultKeepTheVertxContextRequestScopeAndMdc() throws Exception {
        assertThat(ask("loop", "a").get().body()).isEqualTo("a@loop a@loop a@loop a@loop");
        assertThat(ask("worker", "b").get().body()).isEqualTo("b@worker b@worker b@worker");
    }

    @Test
    void aBlockingMethodNeverWaitsOnTheEventLoop() throws Exception {
        assertThat(ask("stall", "").get().body()).isEqualTo("attempt fallback");
    }

    @Test
    void aUniIsACallForEachSubscriber() throws Exception {
        useAFreshBudget();
        Peer peer = peer(status(503));
        Uni<String> level = stock.level(peer.uri("/").toString());
        assertThat(peer.connections).isEmpty();

        assertThat(List.of(level.await().indefinitely(), level.await().indefinitely()))
                .containsOnly("unknown");
        assertThat(peer.seen).hasSize(6);
    }

    @Test
    void aDownloadIsRetriedAndStreams() throws Exception {
        useAFreshBudget();
        Peer peer = peer(status(503), partial(200, "begins", 1000));
        try (InputStream body = stock.download(peer.uri("/").toString())) {
            assertThat((char) body.read()).isEqualTo('b');
        }
    }

    @Test
    void aMethodThatCannotBeRetriedIsRefusedByName() {
        assertThatThrownBy(() -> new RetryMethods(agent(QUICK)).check(Streaming.class))
                .hasMessageContainingAll("Streaming.prices", "Multi");
    }

    static class Streaming {
        @Retry(target = "stock")
        Multi<String> prices() {
            return Multi.createFrom().empty();
        }
    }
}
