package io.reprise.bench.adapters;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.reactor.circuitbreaker.operator.CircuitBreakerOperator;
import io.github.resilience4j.reactor.retry.RetryOperator;
import io.github.resilience4j.retry.Retry;
import io.reprise.Reprise;
import io.reprise.spring.reactive.RepriseWebClients;
import java.io.InputStream;
import java.net.URI;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.springframework.core.io.InputStreamResource;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpStatus;
import org.springframework.http.client.reactive.JdkClientHttpConnector;
import org.springframework.web.reactive.function.BodyInserters;
import org.springframework.web.reactive.function.client.ClientResponse;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;

final class WebClientCase implements Case, Transfer {
    private final URI stock = URI.create("http://inventory/stock");
    private final WebClient stubbed = WebClient.builder()
            .exchangeFunction(request ->
                    Mono.fromSupplier(() -> ClientResponse.create(HttpStatus.OK).build()))
            .build();

    @Override
    public Callable<?> bare() {
        return through(stubbed);
    }

    @Override
    public Callable<?> reprise(Reprise reprise) {
        return through(new RepriseWebClients(reprise).wrap(stubbed));
    }

    /** Its operators, in a filter as Reprise is. */
    @Override
    public Callable<?> resilience4j(Retry retry, CircuitBreaker breaker) {
        return through(stubbed.mutate()
                .filter((request, next) -> next.exchange(request)
                        .transformDeferred(CircuitBreakerOperator.of(breaker))
                        .transformDeferred(RetryOperator.of(retry)))
                .build());
    }

    private Callable<?> through(WebClient client) {
        return () -> client.get().uri(stock).retrieve().toBodilessEntity().block();
    }

    @Override
    public void upload(Reprise reprise, URI uri, InputStream body) {
        real(reprise)
                .put()
                .uri(uri)
                .body(BodyInserters.fromResource(new InputStreamResource(body)))
                .retrieve()
                .toBodilessEntity()
                .block();
    }

    @Override
    public long download(Reprise reprise, URI uri) {
        return Objects.requireNonNull(real(reprise)
                .get()
                .uri(uri)
                .retrieve()
                .bodyToFlux(DataBuffer.class)
                .reduce(0L, (sum, buffer) -> sum + buffer.readableByteCount())
                .block());
    }

    private static WebClient real(Reprise reprise) {
        return new RepriseWebClients(reprise)
                .wrap(WebClient.builder()
                        .clientConnector(new JdkClientHttpConnector())
                        .build());
    }
}
