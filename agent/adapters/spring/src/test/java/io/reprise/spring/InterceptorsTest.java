package io.reprise.spring;

import static io.reprise.contract.Peer.status;
import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.contract.HttpFixture;
import io.reprise.contract.Peer;
import io.reprise.spring.http.Routing;
import io.reprise.spring.rest.RepriseRestClients;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.springframework.http.HttpMethod;
import org.springframework.http.StreamingHttpOutputMessage;
import org.springframework.http.client.BufferingClientHttpRequestFactory;
import org.springframework.http.client.ClientHttpRequestInterceptor;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestTemplate;

@SuppressWarnings("removal") // Spring 7.1 deprecates RestTemplate, which applications still use.
class InterceptorsTest extends HttpFixture {
    private final AtomicInteger passes = new AtomicInteger();
    private final RepriseRestClients clients = new RepriseRestClients(agent(KEYED));
    private final ClientHttpRequestInterceptor numbering = (request, body, execution) -> {
        request.getHeaders().add("Pass", "" + passes.incrementAndGet());
        request.getHeaders().set("Idempotency-Key", "key " + passes);
        return execution.execute(request, body);
    };

    private void assertEachAttemptIsIntercepted(Consumer<URI> post) throws IOException {
        passes.set(0);
        Peer peer = peer(status(503), status(503), status(200));
        post.accept(peer.uri("/"));
        assertThat(peer.header("Pass")).containsExactly("1", "2", "3");
        assertThat(peer.header("Idempotency-Key")).containsOnly("key 1");
        assertThat(peer.seen).extracting(Peer.Seen::body).containsOnly("order");
    }

    private static Consumer<URI> posting(RestClient client) {
        return uri -> client.post().uri(uri).body("order").retrieve().toBodilessEntity();
    }

    @Test
    void aRestClientRunsThemForEachAttemptHoweverItWasDerived() throws IOException {
        RestClient plain = clients.wrap(RestClient.create());
        RestClient intercepted = plain.mutate().requestInterceptor(numbering).build();
        assertEachAttemptIsIntercepted(posting(intercepted));
        assertEachAttemptIsIntercepted(posting(clients.wrap(intercepted.mutate().clone())
                .requestFactory(new JdkClientHttpRequestFactory())
                .build()));
    }

    @Test
    void aRestTemplateRunsThemForEachAttemptWhateverIsSetLater() throws IOException {
        RestTemplate template = clients.wrap(clients.wrap(new RestTemplate()));
        template.getInterceptors().add(numbering);
        assertEachAttemptIsIntercepted(uri -> template.postForObject(uri, "order", String.class));
        template.setRequestFactory(new SimpleClientHttpRequestFactory());
        assertEachAttemptIsIntercepted(uri -> template.postForObject(uri, "order", String.class));
        clients.wrap(template).setInterceptors(List.of(numbering));
        assertEachAttemptIsIntercepted(uri -> template.postForObject(uri, "order", String.class));
    }

    @Test
    void anUploadReachesTheSocketWhileItIsStillBeingWritten() throws IOException {
        Peer peer = peer(status(200));
        StreamingHttpOutputMessage.Body upload = out -> {
            eventually(() -> peer.connections.size() == peer.seen.size() + 1);
            out.write('x');
        };
        clients.wrap(RestClient.create())
                .put()
                .uri(peer.uri("/"))
                .body(upload)
                .retrieve()
                .toBodilessEntity();
        clients.wrap(new RestTemplate())
                .execute(
                        peer.uri("/"),
                        HttpMethod.PUT,
                        request -> ((StreamingHttpOutputMessage) request).setBody(upload),
                        null);
        assertThat(peer.seen).extracting(Peer.Seen::body).containsExactly("x", "x");
    }

    @Test
    void attributesNameTheTargetAndTheOperation() throws IOException {
        Peer peer = peer(status(404));
        clients.wrap(RestClient.create())
                .get()
                .uri(peer.uri("/"))
                .attribute(Routing.TARGET, "ledger")
                .attribute(Routing.OPERATION, "audit")
                .exchange((request, response) -> response.getStatusCode());
        assertThat(ending()).extracting("target", "operation").containsExactly("ledger", "audit");
    }

    @Test
    void aTemplatesFactoryCanBeWrappedAndSetAgain() throws IOException {
        RestTemplate template = clients.wrap(new RestTemplate());
        template.getInterceptors().add(numbering);
        template.setRequestFactory(new BufferingClientHttpRequestFactory(template.getRequestFactory()));
        assertEachAttemptIsIntercepted(uri -> template.postForObject(uri, "order", String.class));
        clients.wrap(template);
        assertEachAttemptIsIntercepted(uri -> template.postForObject(uri, "order", String.class));
    }

    @Test
    void aRestClientMadeFromATemplateRunsThemOnceForEachAttempt() throws IOException {
        RestTemplate template = clients.wrap(new RestTemplate());
        template.getInterceptors().add(numbering);
        assertEachAttemptIsIntercepted(posting(RestClient.create(template)));
    }
}
