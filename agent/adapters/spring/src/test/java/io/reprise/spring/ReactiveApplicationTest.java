package io.reprise.spring;

import static io.reprise.contract.Peer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

import io.micrometer.core.instrument.MeterRegistry;
import io.reprise.chain.Marks;
import io.reprise.contract.HttpFixture;
import io.reprise.contract.Peer;
import io.reprise.spring.http.Routing;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

class ReactiveApplicationTest extends HttpFixture {
    private static ConfigurableApplicationContext service;
    private static ConfigurableApplicationContext gateway;
    private static Peer sick;
    private static Peer well;

    @EnableAutoConfiguration
    @RestController
    static class Service {
        private final WebClient client;

        Service(WebClient.Builder builder) {
            client = builder.build();
        }

        @GetMapping("/relay")
        Mono<String> relay(URI to) {
            return Mono.delay(Duration.ofMillis(5))
                    .then(client.get().uri(to).retrieve().bodyToMono(String.class));
        }
    }

    @EnableAutoConfiguration
    static class Gateway {
        @Bean
        RouteLocator routes(RouteLocatorBuilder routes) {
            Function<ServerWebExchange, Optional<URI>> to = exchange ->
                    Optional.of(URI.create(exchange.getRequest().getHeaders().getFirst("To")));
            return routes.routes()
                    .route(route -> route.path("/own")
                            .filters(filters -> filters.retry(3).changeRequestUri(to))
                            .uri("http://127.0.0.1:1"))
                    .route(route -> route.path("/timed")
                            .filters(filters -> filters.changeRequestUri(to))
                            .metadata(Routing.TARGET, "timed")
                            .uri("http://127.0.0.1:1"))
                    .route(route -> route.alwaysTrue()
                            .filters(filters -> filters.changeRequestUri(to))
                            .uri("http://127.0.0.1:1"))
                    .build();
        }

        @Bean
        RepriseCustomizer timed() {
            return agent -> agent.policy("timed", QUICK.andThen(policy -> policy.attemptTimeout(SHORT)));
        }
    }

    @BeforeAll
    static void start() throws IOException {
        sick = new Peer(status(503));
        well = new Peer(status(200));
        service = Apps.start(Service.class, "reactive");
        String route = "spring.cloud.gateway.server.webflux.routes[0].";
        gateway = Apps.start(
                Gateway.class,
                "reactive",
                "spring.cloud.gateway.server.webflux.enabled=true",
                route + "id=balanced",
                route + "order=-1",
                route + "uri=lb://pool",
                route + "predicates[0]=Path=/balanced",
                route + "metadata[reprise.target]=stock",
                "spring.cloud.discovery.client.simple.instances.pool[0].uri=" + sick.uri(""),
                "spring.cloud.discovery.client.simple.instances.pool[1].uri=" + well.uri(""));
    }

    @AfterAll
    static void stop() throws IOException {
        sick.close();
        well.close();
        gateway.close();
        service.close();
    }

    private static HttpResponse<String> proxied(String method, String body, URI to) throws Exception {
        return Apps.send(gateway, method, "/", body, "To", to.toString(), Marks.RETRY, "1", Marks.TIMEOUT_MS, "1");
    }

    @Test
    void marksFollowTheirOwnRequestAcrossThreadsAndNoOther() throws Exception {
        Peer marked = peer(status(503));
        Peer plain = peer(status(200));
        Flux.range(0, 40)
                .flatMap(
                        n -> Mono.fromCallable(() -> n % 2 == 0
                                        ? Apps.get(service, "/relay?to=" + marked.uri("/"), Marks.RETRY, "1")
                                        : Apps.get(service, "/relay?to=" + plain.uri("/")))
                                .subscribeOn(Schedulers.boundedElastic()),
                        8)
                .blockLast();
        assertThat(marked.header(Marks.RETRY)).hasSize(20).containsOnly("1");
        assertThat(plain.header(Marks.RETRY)).hasSize(20).containsOnlyNulls();
    }

    @Test
    void usedUpRetriesLeaveAs503AndSpent() throws Exception {
        for (Peer peer : List.of(peer(status(502)), peer(Peer.DROP))) {
            HttpResponse<String> response = Apps.get(service, "/relay?to=" + peer.uri("/"));
            assertThat(response.statusCode()).isEqualTo(503);
            assertThat(response.headers().firstValue(Marks.SPENT)).hasValue("1");
            assertThat(peer.seen).hasSize(3);
        }
    }

    @Test
    void theGatewayRetriesAReadOnceAndBelievesNoOuterMarks() throws Exception {
        Peer peer = peer(Peer.partial(503, "stalls", 100, "Stale: yes"), status(200));
        HttpResponse<String> response = proxied("GET", "", peer.uri("/"));
        assertThat(response.body()).isEqualTo("body of 200");
        assertThat(response.headers().firstValue("Stale")).isEmpty();
        assertThat(peer.header(Marks.RETRY)).containsExactly(null, "1");
        assertThat(peer.header(Marks.TIMEOUT_MS)).containsOnlyNulls();
        eventually(() -> peer.open.get() <= 1);
    }

    @Test
    void theGatewayPassesASpentFailureOnWithoutItsMark() throws Exception {
        Peer peer = peer(status(503, "Reprise-Spent: 1"));
        HttpResponse<String> response = proxied("GET", "", peer.uri("/"));
        assertThat(response.body()).isEqualTo("body of 503");
        assertThat(response.headers().firstValue(Marks.SPENT)).isEmpty();
        assertThat(peer.seen).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"PUT", "POST", "OPTIONS"})
    void theGatewayNeverSendsABodyTwice(String method) throws Exception {
        Peer peer = peer(status(503));
        assertThat(proxied(method, "order", peer.uri("/")).statusCode()).isEqualTo(503);
        assertThat(peer.seen).extracting(Peer.Seen::body).containsExactly("order");
    }

    @Test
    void theGatewayRetriesAWriteThatNeverLeft() throws Exception {
        assertThat(proxied("POST", "order", nobodyListens()).statusCode()).isEqualTo(503);
        assertThat(gateway.getBean(MeterRegistry.class)
                        .get("reprise.retries")
                        .tag("cause", "connect")
                        .counter()
                        .count())
                .isEqualTo(1);
    }

    @Test
    void theGatewayCutsOffSilenceAndEndlessBodies() throws Exception {
        proxied("GET", "", peer(status(200)).uri("/"));
        Peer silent = peer(Peer.SILENCE);
        assertThat(Apps.get(gateway, "/timed", "To", silent.uri("/").toString()).statusCode())
                .isEqualTo(504);
        Peer trickling = peer(Peer.TRICKLE);
        assertThatException()
                .isThrownBy(() ->
                        Apps.get(gateway, "/timed", "To", trickling.uri("/").toString()));
        eventually(() -> silent.open.get() + trickling.open.get() == 0);
        assertThat(silent.seen).hasSize(2);
    }

    @Test
    void aLoadBalancedRouteRetriesOnAnotherInstanceUnderItsMetadatasTarget() throws Exception {
        for (int i = 0; i < 2; i++) {
            assertThat(Apps.get(gateway, "/balanced").body()).isEqualTo("body of 200");
        }
        assertThat(gateway.getBean(MeterRegistry.class)
                        .get("reprise.calls.rescued")
                        .tag("target", "stock")
                        .counter()
                        .count())
                .isPositive()
                .isEqualTo(sick.seen.size());
    }

    @Test
    void aRouteWithItsOwnRetryFilterIsLeftToIt() throws Exception {
        Peer peer = peer(status(503));
        Apps.get(gateway, "/own", "To", peer.uri("/").toString());
        assertThat(peer.seen).hasSize(4);
    }
}
