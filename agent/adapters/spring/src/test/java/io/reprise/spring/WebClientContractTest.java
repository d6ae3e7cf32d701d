package io.reprise.spring;

import static io.reprise.contract.Peer.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.Reprise;
import io.reprise.contract.Driver;
import io.reprise.contract.Driver.Answer;
import io.reprise.contract.HttpContract;
import io.reprise.contract.Peer;
import io.reprise.decision.Reason;
import io.reprise.policy.Layer;
import io.reprise.spring.reactive.RepriseWebClients;
import io.reprise.spring.reactive.RepriseWebFilter;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.InputStreamResource;
import org.springframework.http.HttpMethod;
import org.springframework.http.client.MultipartBodyBuilder;
import org.springframework.http.client.reactive.HttpComponentsClientHttpConnector;
import org.springframework.http.server.reactive.HttpHandler;
import org.springframework.http.server.reactive.ReactorHttpHandlerAdapter;
import org.springframework.web.reactive.function.BodyInserters;
import org.springframework.web.reactive.function.client.ClientRequest;
import org.springframework.web.reactive.function.client.ClientResponse;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.adapter.WebHttpHandlerBuilder;
import org.springframework.web.server.handler.ResponseStatusExceptionHandler;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

class WebClientContractTest extends HttpContract {
    private static WebClient.Builder builder(Reprise reprise) {
        return new RepriseWebClients(reprise)
                .wrap(WebClient.builder())
                .codecs(codecs -> codecs.defaultCodecs().maxInMemorySize(-1));
    }

    @Override
    protected Driver driver(Reprise reprise) {
        return over(builder(reprise).build());
    }

    private static Driver over(WebClient client) {
        return new Driver() {
            @Override
            public Answer send(Request request) {
                return answer(request).block();
            }

            @Override
            public Runnable start(Request request) {
                return answer(request).subscribe()::dispose;
            }

            private Mono<Answer> answer(Request request) {
                WebClient.RequestBodySpec spec =
                        client.method(HttpMethod.valueOf(request.method())).uri(request.uri());
                request.headers().forEach(header -> spec.header(header.getKey(), header.getValue()));
                if (request.stream() != null) {
                    spec.bodyValue(new InputStreamResource(request.stream()));
                } else if (request.text() != null) {
                    spec.bodyValue(request.text());
                }
                return spec.exchangeToMono(response -> response.bodyToMono(String.class)
                        .defaultIfEmpty("")
                        .map(body -> new Answer(response.statusCode().value(), body)));
            }
        };
    }

    @Test
    void everyAttemptPassesEveryFilterAndKeepsTheFirstKey() throws Exception {
        Peer peer = peer(status(503));
        AtomicInteger passes = new AtomicInteger();
        WebClient client = builder(agent(KEYED))
                .filter((request, next) -> next.exchange(ClientRequest.from(request)
                        .header("Pass", "" + passes.incrementAndGet())
                        .headers(headers -> headers.set("Idempotency-Key", "key " + passes))
                        .build()))
                .build();
        over(client).send(request("POST", peer));
        assertThat(peer.header("Pass")).containsExactly("1", "2", "3");
        assertThat(peer.header("Idempotency-Key")).containsOnly("key 1");
    }

    @Test
    void aFormIsSentAgainUnlessAPartIsAStream() throws Exception {
        byte[] bytes = "part".getBytes(UTF_8);
        assertThat(attemptsWithPart(new ByteArrayResource(bytes))).isEqualTo(3);
        assertThat(attemptsWithPart(new InputStreamResource(new ByteArrayInputStream(bytes))))
                .isEqualTo(1);
    }

    private int attemptsWithPart(Object part) throws Exception {
        Peer peer = peer(status(503));
        MultipartBodyBuilder form = new MultipartBodyBuilder();
        form.part("file", part);
        builder(agent(QUICK))
                .build()
                .put()
                .uri(peer.uri("/"))
                .body(BodyInserters.fromMultipartData(form.build()))
                .exchangeToMono(ClientResponse::releaseBody)
                .block();
        return peer.seen.size();
    }

    @Test
    void aPublisherIsSubscribedToOnce() throws Exception {
        Peer peer = peer(status(503));
        builder(agent(QUICK))
                .build()
                .put()
                .uri(peer.uri("/"))
                .body(Flux.just("a", "b"), String.class)
                .exchangeToMono(ClientResponse::releaseBody)
                .block();
        assertEnded(1, Reason.UNSAFE_TO_REPEAT);
    }

    @Test
    void apachesAsynchronousClientDoesNotRetryByItself() throws Exception {
        Peer peer = peer(status(503));
        HttpComponentsClientHttpConnector apache = new HttpComponentsClientHttpConnector();
        toClose.add(apache);
        over(builder(agent(QUICK)).clientConnector(apache).build()).send(request("GET", peer));
        assertThat(peer.seen).hasSize(3);
    }

    private List<String> keysAfter(UnaryOperator<ClientRequest> filter) throws Exception {
        Peer peer = peer(status(503));
        over(builder(agent(KEYED))
                        .filter((request, next) -> next.exchange(filter.apply(request)))
                        .build())
                .send(request("POST", peer));
        return peer.header("Idempotency-Key");
    }

    @Test
    void aKeyThatAFilterAddsWins() throws Exception {
        assertThat(keysAfter(request -> ClientRequest.from(request)
                        .header("Idempotency-Key", "order 7")
                        .build()))
                .containsExactly("order 7", "order 7", "order 7");
    }

    @Test
    void aFilterThatRebuildsTheRequestNeverCausesARetryWithoutAKey() throws Exception {
        List<String> keys = keysAfter(request ->
                ClientRequest.from(request).body(BodyInserters.fromValue("new")).build());
        assertThat(keys).hasSize(3).doesNotContainNull().containsOnly(keys.get(0));
        assertThat(keysAfter(request ->
                        ClientRequest.create(request.method(), request.url()).build()))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"GET, 503", "POST, 500"})
    void aGatewayAnswers503OnlyIfNothingMayHaveBeenWritten(String method, int status) throws Exception {
        Reprise gateway = Reprise.builder()
                .service("edge")
                .server((String) null)
                .layer(Layer.GATEWAY)
                .build();
        toClose.add(gateway);
        Mono<Void> relay = builder(gateway)
                .build()
                .method(HttpMethod.valueOf(method))
                .uri(peer(status(502)).uri("/"))
                .retrieve()
                .bodyToMono(Void.class);
        WebFilter filter = new RepriseWebFilter(gateway);
        HttpHandler handler = WebHttpHandlerBuilder.webHandler(exchange -> relay)
                .filter(filter)
                .exceptionHandler(new ResponseStatusExceptionHandler())
                .build();
        DisposableServer server = HttpServer.create()
                .host("127.0.0.1")
                .handle(new ReactorHttpHandlerAdapter(handler))
                .bindNow();
        toClose.add(server::disposeNow);
        assertThat(WebClient.create("http://127.0.0.1:" + server.port())
                        .get()
                        .exchangeToMono(
                                response -> Mono.just(response.statusCode().value()))
                        .block())
                .isEqualTo(status);
    }
}
