package io.reprise.spring;

import static io.reprise.contract.Peer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import feign.FeignException;
import feign.Retryer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.reprise.chain.Marks;
import io.reprise.contract.HttpFixture;
import io.reprise.contract.Peer;
import io.reprise.method.Retry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.SocketException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cloud.client.loadbalancer.LoadBalanced;
import org.springframework.cloud.openfeign.EnableFeignClients;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestTemplate;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.client.WebClientResponseException;
import reactor.core.publisher.Mono;

@SuppressWarnings("removal") // Spring 7.1 deprecates RestTemplate, which applications still use.
class MvcApplicationTest extends HttpFixture {
    private static ConfigurableApplicationContext app;
    private static Peer sick;
    private static Peer well;

    @FeignClient(name = "stock", url = "http://127.0.0.1:1")
    interface Stock {
        @GetMapping
        String count(URI where);
    }

    @FeignClient(name = "stock", contextId = "lenient", url = "http://127.0.0.1:1")
    @Retry(target = "stock", fallback = "unknown")
    public interface LenientStock {
        @GetMapping
        String count(URI where);

        default String unknown() {
            return "unknown";
        }
    }

    @EnableAutoConfiguration
    @EnableFeignClients(clients = {Stock.class, LenientStock.class})
    @EnableTransactionManagement(order = 5)
    @Import({Endpoints.class, Ledger.class})
    static class App {
        @Bean
        @SuppressWarnings("deprecation") // Its successor is not in the Feign of Boot 3.5.
        Retryer retryer() {
            return new Retryer.Default(1, 1, 5);
        }

        @Bean
        @LoadBalanced
        RestTemplate balanced() {
            return new RestTemplate();
        }

        @Bean
        WebClient byHand() {
            return WebClient.create();
        }
    }

    @RestController
    static class Endpoints {
        private final RestClient client;

        Endpoints(RestClient.Builder builder) {
            client = builder.build();
        }

        @GetMapping("/relay")
        String relay(URI to) {
            return client.get().uri(to).retrieve().body(String.class);
        }
    }

    static class Ledger {
        private final JdbcTemplate jdbc;
        private final ObservationRegistry observations;

        Ledger(JdbcTemplate jdbc, ObservationRegistry observations) {
            this.jdbc = jdbc;
            this.observations = observations;
            jdbc.execute("create table entries (run int)");
        }

        @Retry(target = "stock")
        @Transactional
        public void record(AtomicInteger runs) {
            jdbc.update("insert into entries values (?)", runs.incrementAndGet());
            if (runs.get() < 3) {
                throw new UncheckedIOException(new SocketException());
            }
        }

        @Retry(target = "stock")
        public CompletableFuture<String> later(List<Object> contexts) {
            contexts.add(List.of("" + MDC.get("order"), Optional.ofNullable(observations.getCurrentObservation())));
            return contexts.size() < 3
                    ? CompletableFuture.failedFuture(new SocketException())
                    : CompletableFuture.completedFuture("ok");
        }

        @Retry(target = "stock", fallback = "stale")
        public Mono<String> lazily(URI uri) {
            return WebClient.create().get().uri(uri).retrieve().bodyToMono(String.class);
        }

        Mono<String> stale(WebClientResponseException error) {
            return Mono.delay(Duration.ofMillis(1))
                    .map(tick -> "stale after " + error.getStatusCode().value());
        }
    }

    @BeforeAll
    static void start() throws IOException {
        sick = new Peer(status(503));
        well = new Peer(status(200));
        app = Apps.start(
                App.class,
                "servlet",
                "management.endpoint.health.show-details=always",
                "spring.cloud.discovery.client.simple.instances.stock[0].uri=" + sick.uri(""),
                "spring.cloud.discovery.client.simple.instances.stock[1].uri=" + well.uri(""));
    }

    @AfterAll
    static void stop() throws IOException {
        app.close();
        sick.close();
        well.close();
    }

    @Test
    void usedUpRetriesLeaveAs503AndSpent() throws Exception {
        Peer peer = peer(status(502));
        var response = Apps.get(app, "/relay?to=" + peer.uri("/"));
        assertThat(response.statusCode()).isEqualTo(503);
        assertThat(response.headers().firstValue(Marks.SPENT)).hasValue("1");
        assertThat(peer.seen).hasSize(3);
        assertThat(Apps.get(app, "/relay?to=" + peer(status(404)).uri("/")).statusCode())
                .isEqualTo(500);
    }

    @Test
    void aRequestThatIsARetryIsNotRetriedAgain() throws Exception {
        Peer peer = peer(status(503));
        Apps.get(app, "/relay?to=" + peer.uri("/"), Marks.RETRY, "1");
        assertThat(peer.header(Marks.RETRY)).containsExactly("1");
    }

    @Test
    void bootsOtherBuildersAndClientBeansRetry() throws Exception {
        Object builder = app.getBean("restTemplateBuilder");
        RestTemplate template =
                (RestTemplate) builder.getClass().getMethod("build").invoke(builder);
        assertThat(template.getForObject(flaky(), String.class)).isEqualTo("body of 200");
        for (WebClient client : List.of(app.getBean(WebClient.Builder.class).build(), app.getBean(WebClient.class))) {
            assertThat(client.get()
                            .uri(flaky())
                            .retrieve()
                            .bodyToMono(String.class)
                            .block())
                    .isEqualTo("body of 200");
        }
    }

    private URI flaky() throws IOException {
        return peer(status(502), status(502), status(200)).uri("/");
    }

    @Test
    void aLoadBalancedRetryGoesToAnotherInstance() {
        for (int i = 0; i < 2; i++) {
            assertThat(app.getBean(RestTemplate.class).getForObject("http://stock/", String.class))
                    .isEqualTo("body of 200");
        }
        assertThat(sick.seen).isNotEmpty();
        assertThat(well.header(Marks.RETRY)).contains("1");
    }

    @Test
    void aFeignClientIsCountedByNameAndItsRetryerIsOff() throws Exception {
        Peer peer = peer(status(429, "Retry-After: 0"));
        assertThatThrownBy(() -> app.getBean(Stock.class).count(peer.uri("/"))).isInstanceOf(FeignException.class);
        assertThat(peer.seen).hasSize(3);
        assertThat(app.getBean(MeterRegistry.class)
                        .get("reprise.retries")
                        .tags("target", "stock", "cause", "429")
                        .counter()
                        .count())
                .isEqualTo(2);
    }

    @Test
    void anAnnotationAroundARetryingClientAddsItsFallbackAndNoAttempts() throws Exception {
        Peer peer = peer(status(503));
        assertThat(app.getBean(LenientStock.class).count(peer.uri("/"))).isEqualTo("unknown");
        assertThat(peer.seen).hasSize(3);
    }

    @Test
    void eachAttemptHasATransactionOfItsOwn() {
        app.getBean(Ledger.class).record(new AtomicInteger());
        assertThat(app.getBean(JdbcTemplate.class).queryForList("select run from entries", Integer.class))
                .containsExactly(3);
    }

    @Test
    void aMethodIsNotRepeatedInsideACallersDoomedTransaction() {
        AtomicInteger runs = new AtomicInteger();
        assertThatThrownBy(() -> app.getBean(TransactionTemplate.class)
                        .executeWithoutResult(outer -> app.getBean(Ledger.class).record(runs)))
                .isInstanceOf(UncheckedIOException.class);
        assertThat(runs).hasValue(1);
    }

    @Test
    void theMdcAndTheObservationReachEveryAttempt() {
        List<Object> contexts = new CopyOnWriteArrayList<>();
        Observation observation = Observation.createNotStarted("checkout", app.getBean(ObservationRegistry.class));
        CompletableFuture<String> result;
        try (var order = MDC.putCloseable("order", "7")) {
            result = observation.observe(() -> app.getBean(Ledger.class).later(contexts));
        }
        assertThat(result.join()).isEqualTo("ok");
        assertThat(contexts).hasSize(3).containsOnly(List.of("7", Optional.of(observation)));
    }

    @Test
    void aMonoIsRetriedByItsStatusForEachSubscriberAndThenFallsBack() throws Exception {
        Peer peer = peer(status(503));
        Mono<String> call = app.getBean(Ledger.class).lazily(peer.uri("/"));
        assertThat(call.repeat(1).collectList().block()).containsExactly("stale after 503", "stale after 503");
        assertThat(peer.seen).hasSize(6);
    }

    @Test
    void healthIsUpWithoutAServer() throws Exception {
        assertThat(Apps.get(app, "/actuator/health/reprise").body()).contains("\"UP\"", "\"connected\":false");
    }
}
