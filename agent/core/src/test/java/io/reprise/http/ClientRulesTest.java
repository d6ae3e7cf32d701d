package io.reprise.http;

import static io.reprise.http.Peer.DROP;
import static io.reprise.http.Peer.RESET;
import static io.reprise.http.Peer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.reprise.Reprise;
import io.reprise.Retrier;
import io.reprise.chain.Marks;
import io.reprise.decision.Reason;
import io.reprise.policy.Idempotency;
import io.reprise.policy.Layer;
import io.reprise.policy.Mode;
import io.reprise.policy.Policy;
import io.reprise.snapshot.Match;
import io.reprise.snapshot.Operation;
import io.reprise.snapshot.Route;
import io.reprise.snapshot.Rule;
import io.reprise.snapshot.Snapshot;
import io.reprise.time.VirtualTime;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which requests are repeated, counted at the socket. */
class ClientRulesTest extends ClientFixture {
    private static final Consumer<Policy.Builder> KEYED = policy -> policy.idempotency(Idempotency.KEYED);

    @ParameterizedTest
    @CsvSource({
        "GATEWAY, SERVICE, GET, 2",
        "GATEWAY, SERVICE, OPTIONS, 2",
        "GATEWAY, SERVICE, PUT, 1",
        "GATEWAY, SERVICE, DELETE, 1",
        "SERVICE, SERVICE, GET, 3",
        "SERVICE, SERVICE, PUT, 3",
        "SERVICE, SERVICE, DELETE, 3",
        "SERVICE, DATABASE, GET, 1",
        "SERVICE, SERVICE, POST, 1",
        "SERVICE, SERVICE, PATCH, 1"
    })
    void layersAndMethodDecideTheAttempts(Layer caller, Layer target, String method, int attempts) throws Exception {
        for (Way way : Way.values()) {
            Peer peer = peer(status(503));
            HttpClient client =
                    agent().layer(caller).build().target("stock").layer(target).wrap(BARE);

            HttpResponse<String> last = way.send(client, get(peer).method(method, BodyPublishers.noBody()));

            assertThat(peer.seen).hasSize(attempts);
            assertThat(last.statusCode()).isEqualTo(503);
            assertThat(last.body()).isEqualTo("body of 503");
        }
    }

    @ParameterizedTest
    @CsvSource({"408, 2", "429, 2", "502, 2", "504, 2", "500, 1", "404, 1", "409, 1", "302, 1"})
    void onlyTransientStatusesAreRetried(int status, int attempts) throws Exception {
        Peer peer = peer(status(status), status(200));
        assertThat(Way.SEND.send(client(), get(peer)).body()).isEqualTo("body of " + (attempts == 1 ? status : 200));
        assertThat(peer.seen).hasSize(attempts);
    }

    @ParameterizedTest
    @EnumSource
    void aKeyedCallSendsOneKeyAndTheCallersOwnIfItHasOne(Way way) throws Exception {
        Peer peer = peer(DROP, status(503));
        way.send(client(KEYED), post(peer.uri("/")));
        way.send(client(KEYED), post(peer.uri("/")));
        way.send(client(KEYED), post(peer.uri("/")).header("idempotency-key", "\"mine\""));

        List<String> keys = peer.header("Idempotency-Key");
        assertThat(keys).hasSize(9).doesNotContainNull();
        assertThat(keys.subList(0, 3)).containsOnly(keys.get(0));
        assertThat(keys.subList(3, 6)).containsOnly(keys.get(3)).doesNotContain(keys.get(0));
        assertThat(keys.subList(6, 9)).containsOnly("\"mine\"");
    }

    @Test
    void aKeyAloneDoesNotMakeAPostRepeatable() throws Exception {
        Peer peer = peer(status(503));
        Way.SEND.send(client(), post(peer.uri("/")).header("Idempotency-Key", "mine"));
        assertThat(peer.seen).hasSize(1);
    }

    @Test
    void aConflictIsRetriedOnlyWhenItsKeyMayBeInFlight() throws Exception {
        Peer fresh = peer(status(409), status(200));
        assertThat(Way.SEND.send(client(KEYED), post(fresh.uri("/"))).statusCode())
                .isEqualTo(409);

        Peer afterALostReply = peer(DROP, status(409), status(200));
        assertThat(Way.SEND.send(client(KEYED), post(afterALostReply.uri("/"))).statusCode())
                .isEqualTo(200);

        Peer ownKey = peer(status(409), status(200));
        assertThat(Way.SEND
                        .send(client(KEYED), post(ownKey.uri("/")).header("Idempotency-Key", "k"))
                        .statusCode())
                .isEqualTo(200);
    }

    @ParameterizedTest
    @EnumSource
    void aPostWhoseReplyIsLostIsNotSentAgain(Way way) throws Exception {
        Peer peer = peer(DROP);
        assertThatThrownBy(() -> way.send(client(), post(peer.uri("/")))).isInstanceOf(IOException.class);
        assertThat(peer.seen).hasSize(1);
        assertEnded(1, Reason.OUTCOME_UNKNOWN);
    }

    @ParameterizedTest
    @EnumSource
    void aPostThatNeverLeftIsRetried(Way way) {
        assertThatThrownBy(() -> way.send(client(), post(nobodyListens()))).isInstanceOf(ConnectException.class);
        assertEnded(3, Reason.RETRIES_USED_UP);
    }

    @Test
    void aConnectErrorAfterARedirectProvesNothing() throws Exception {
        Peer peer = peer(status(303, "Location: " + nobodyListens()));
        HttpClient following = HttpClient.newBuilder()
                .followRedirects(HttpClient.Redirect.NORMAL)
                .build();
        HttpClient client = agent().build().target("stock").wrap(following);

        assertThatThrownBy(() -> Way.SEND.send(client, post(peer.uri("/")))).isInstanceOf(ConnectException.class);

        assertThat(peer.seen).hasSize(1);
        assertEnded(1, Reason.OUTCOME_UNKNOWN);
    }

    @ParameterizedTest
    @CsvSource({"GET, 1", "GET, 2", "GET, 5", "HEAD, 2", "DELETE, 2", "PUT, 2"})
    void theClientsOwnResendsCountAsRetries(String method, int retries) throws Exception {
        for (Way way : Way.values()) {
            for (Peer.Reply loss : List.of(DROP, RESET)) {
                Peer peer = peer(loss);
                HttpRequest.Builder request =
                        method.equals("GET") ? get(peer) : get(peer).method(method, BodyPublishers.noBody());

                assertThatThrownBy(() -> way.send(client(policy -> policy.retries(retries)), request))
                        .isInstanceOf(IOException.class)
                        .hasMessageContaining("received no bytes");

                assertThat(peer.seen).hasSize(retries + 1);
                assertThat(ending().reason()).isEqualTo(Reason.RETRIES_USED_UP);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void theRetryAfterADropCanSucceed(Way way) throws Exception {
        Peer peer = peer(DROP, DROP, status(200));
        assertThat(way.send(client(), get(peer)).body()).isEqualTo("body of 200");
        assertThat(peer.header("Reprise-Retry")).containsExactly(null, null, "1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Retry-After: 3", "Retry-After: Sun, 06 Nov 1994 08:49:40 GMT"})
    void retryAfterSetsTheWait(String header) throws Exception {
        VirtualTime time = new VirtualTime();
        Peer peer = peer(status(429, header, "Date: Sun, 06 Nov 1994 08:49:37 GMT"), status(200));
        HttpClient client = agent().time(time, () -> 0).build().target("stock").wrap(BARE);
        long start = time.nanos();

        assertThat(Way.SEND.send(client, get(peer)).statusCode()).isEqualTo(200);
        assertThat(Duration.ofNanos(time.nanos() - start)).hasSeconds(3);
    }

    @ParameterizedTest
    @CsvSource({
        "Retry-After: 3600, OUT_OF_TIME",
        "Reprise-Spent: 1, SPENT_BELOW",
        "Stripe-Should-Retry: false, SPENT_BELOW"
    })
    void aResponseThatForbidsATimelyRetryIsReturnedAtOnce(String header, Reason reason) throws Exception {
        assertThat(Way.SEND.send(client(), get(peer(status(503, header)))).body())
                .isEqualTo("body of 503");
        assertEnded(1, reason);
    }

    @Test
    void copiedMarksGiveWayToOursAndOtherHeadersGoOnEveryAttempt() throws Exception {
        Peer peer = peer(status(503));
        Way.SEND.send(client(), withCopiedMarks(peer).header("Trace", "a").header("Trace", "b"));

        assertThat(peer.header("Reprise-Retry")).containsExactly(null, "1", "1");
        assertThat(peer.header("Reprise-Timeout-Ms")).containsOnlyNulls();
        assertThat(peer.header("Trace")).containsOnly("a,b");
    }

    @Test
    void anExternalTargetIsSentNoMarksAndBelievedInNone() throws Exception {
        Peer peer = peer(status(503, "Reprise-Spent: 1"));
        Rule timed = rule(policy -> policy.attemptTimeout(Duration.ofSeconds(20)));
        Reprise reprise = under(new Route(Layer.SERVICE, true, true, timed, List.of()), peer);

        Way.SEND.send(reprise.target("stock").wrap(BARE), withCopiedMarks(peer));

        assertThat(peer.seen)
                .hasSize(3)
                .allSatisfy(seen -> assertThat(seen.headers().keySet()).noneMatch(Marks::isMark));
    }

    @ParameterizedTest
    @EnumSource
    void observeModeChangesNothingOnTheWire(Way way) throws Exception {
        Peer peer = peer(status(503));
        HttpRequest.Builder request = post(peer.uri("/")).header("Reprise-Retry", "1");
        Way.SEND.send(BARE, request);
        way.send(
                client(KEYED.andThen(policy -> policy.mode(Mode.OBSERVE).attemptTimeout(Duration.ofMillis(1)))),
                request);

        assertThat(peer.seen).hasSize(2).containsOnly(peer.seen.get(0));
        assertEnded(1, Reason.OBSERVED);
    }

    @Test
    void hostAndMatchPickThePolicyUnlessCodeNamesOne() throws Exception {
        Peer peer = peer(status(503));
        Operation never = new Operation("peek", new Match("GET", "/é/*/peek"), rule(policy -> policy.retries(0)));
        Reprise reprise = under(new Route(Layer.SERVICE, true, false, rule(policy -> {}), List.of(never)), peer);
        HttpRequest.Builder peek = HttpRequest.newBuilder(peer.uri("/%C3%A9/a%2fb/peek?x=1"));

        Way.SEND.send(reprise.wrap(BARE), peek);
        assertThat(ending()).extracting("target", "operation", "attempts").containsExactly("stock", "peek", 1);

        Way.SEND.send(reprise.wrap(BARE), get(peer));
        assertThat(ending()).extracting("target", "operation", "attempts").containsExactly("stock", "", 3);

        Way.SEND.send(reprise.target("stock").operation("named").wrap(BARE), peek);
        assertThat(ending()).extracting("target", "operation", "attempts").containsExactly("stock", "named", 3);
    }

    @Test
    void wrappingTwiceOrCallingAroundTheWrapperDoesNotMultiply() throws Exception {
        Retrier stock = agent().build().target("stock");
        Peer peer = peer(status(503));
        HttpClient twice = stock.wrap(stock.wrap(BARE));

        stock.<HttpResponse<String>>retryOnResult(response -> true).call(() -> Way.SEND.send(twice, get(peer)));

        assertThat(peer.seen).hasSize(3);
    }

    @Test
    void closingReachesTheClientOnJdksThatCanCloseOne() throws Exception {
        HttpClient client = HttpClient.newHttpClient();
        HttpClient wrapper = agent().build().wrap(client);
        HttpRequest.Builder request = get(peer(status(200)));

        wrapper.getClass().getMethod("close").invoke(wrapper);

        if (Runtime.version().feature() >= 21) {
            assertThatThrownBy(() -> Way.SEND.send(client, request)).hasMessageContaining("closed");
        } else {
            assertThat(Way.SEND.send(client, request).statusCode()).isEqualTo(200);
        }
    }

    private static HttpRequest.Builder withCopiedMarks(Peer peer) {
        return get(peer).header("reprise-retry", "0").header("REPRISE-TIMEOUT-MS", "5");
    }

    private static Rule rule(Consumer<Policy.Builder> change) {
        Policy.Builder policy = Policy.builtIn(Layer.SERVICE).toBuilder();
        QUICK.andThen(change).accept(policy);
        return new Rule(policy.build());
    }

    private Reprise under(Route stock, Peer peer) {
        Reprise reprise = agent().build();
        Map<String, String> hosts = Map.of(peer.uri("/").getAuthority(), "stock");
        reprise.engine()
                .apply(new Snapshot(
                        "orders",
                        Layer.SERVICE,
                        true,
                        Map.of("stock", stock),
                        Map.of(),
                        Set.of("stock"),
                        hosts,
                        List.of()));
        return reprise;
    }
}
