package io.reprise.quarkus;

import static io.reprise.contract.Peer.partial;
import static io.reprise.contract.Peer.status;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusMock;
import io.reprise.Reprise;
import io.reprise.contract.Driver;
import io.reprise.contract.HttpContract;
import io.reprise.contract.Peer;
import io.reprise.decision.Reason;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The contract, through those of the client's methods whose names have a prefix. */
abstract class RestClientContract extends HttpContract {
    @RestClient
    StockClient stock;

    private final String prefix;

    RestClientContract(String prefix) {
        this.prefix = prefix;
    }

    @AfterEach
    void forgetHeaders() {
        StockClient.Headers.next = List::of;
    }

    @Override
    protected Driver driver(Reprise reprise) {
        QuarkusMock.installMockForType(new RetryMethods(reprise), RetryMethods.class);
        return new Driver() {
            @Override
            public Answer send(Request request) throws Exception {
                Response response;
                try {
                    Object returned = invoke(request);
                    response = (Response)
                            (returned instanceof Uni<?> uni ? uni.await().indefinitely() : returned);
                } catch (WebApplicationException failed) {
                    response = failed.getResponse();
                }
                return new Answer(response.getStatus(), response.readEntity(String.class));
            }

            @Override
            public Runnable start(Request request) {
                return prefix.equals("uni")
                        ? ((Uni<?>) invoke(request)).subscribe().with(response -> {})::cancel
                        : Driver.super.start(request);
            }
        };
    }

    private Object invoke(Driver.Request request) {
        StockClient.Headers.next = request::headers;
        boolean peek = request.uri().getPath().endsWith("peek");
        String name = prefix + (peek ? "peek" : request.stream() != null ? "stream" : request.method());
        Method method = Stream.of(StockClient.class.getMethods())
                .filter(each -> each.getName().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow();
        String url = request.uri().resolve("/").toString();
        try {
            return method.invoke(
                    stock,
                    Stream.of(url, request.text(), request.stream(), peek ? "a/b" : null)
                            .filter(Objects::nonNull)
                            .toArray());
        } catch (InvocationTargetException e) {
            throw (RuntimeException) e.getCause();
        } catch (IllegalAccessException e) {
            throw new LinkageError(name, e);
        }
    }

    /** The client reads a failure's whole body before it throws, so only a timeout ends one that stalls. */
    @Test
    @Override
    public void discardedResponsesAreClosedAndTheLastIsReadable() throws Exception {
        warmUp();
        Peer peer = peer(partial(503, "endless", 1000), Peer.answer(503, LARGE));
        Driver client = client(policy -> policy.attemptTimeout(SHORT.multipliedBy(2)));
        assertThat(client.send(request("GET", peer)).body().equals(LARGE)).isTrue();
        eventually(() -> peer.open.get() <= 1);
    }

    /** For the same reason, no response is held open during a backoff. */
    @Test
    @Override
    public void cancellingInABackoffEndsTheCallAndReleasesItsResponse() throws Exception {
        Runnable cancel = client(LONG_WAIT).start(request("GET", peer(status(503))));
        eventually(() -> events.size() == 1);
        cancel.run();
        eventually(() -> events.size() == 2);
        assertEnded(1, Reason.CANCELLED);
    }

    @Test
    void aKeyThatIsMadeUpForEachRequestIsKeptFromTheFirst() throws Exception {
        Peer peer = peer(status(503));
        client(KEYED);
        StockClient.Headers.next =
                () -> List.of(Map.entry("Idempotency-Key", UUID.randomUUID().toString()));

        stock.uniPost(peer.uri("/").toString(), "order")
                .onFailure()
                .recoverWithNull()
                .await()
                .indefinitely();

        assertThat(peer.header("Idempotency-Key"))
                .hasSize(3)
                .containsOnly(peer.header("Idempotency-Key").get(0));
    }
}
