package io.reprise.spring.reactive;

import static java.util.Objects.requireNonNull;

import io.reprise.call.Attempt;
import io.reprise.decision.Failure;
import io.reprise.engine.Judge;
import io.reprise.engine.Lane;
import io.reprise.http.HttpCall;
import io.reprise.spring.blocking.ApacheHooks;
import io.reprise.spring.http.Headers;
import io.reprise.spring.http.HiddenResends;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpHeaders;
import org.springframework.web.reactive.function.client.ClientRequest;
import org.springframework.web.reactive.function.client.ClientResponse;
import org.springframework.web.reactive.function.client.ExchangeFunction;
import org.springframework.web.reactive.function.client.WebClientRequestException;
import org.springframework.web.reactive.function.client.WebClientResponseException;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.ContextView;

/** One request of a WebClient. */
final class WebClientCall implements Judge<ClientResponse> {
    /** Long enough to finish an error's body and keep its connection, and short enough not to strand a stalled one. */
    private static final Duration DRAIN = Duration.ofMillis(100);

    private final HttpCall http;
    private final ClientRequest request;
    private final ExchangeFunction next;
    private final WatchedUpload upload;

    /** Reactor Netty asks for the body, even an empty one, only once it is connected. Other connectors ask earlier. */
    private volatile boolean asked;

    /** The key that the first attempt had after the filters, one of which may make a new one each time. */
    private volatile @Nullable String key;

    /** Whether this attempt needs a key and has none yet. It stays so if a filter builds a whole new request. */
    private volatile boolean keyMissing;

    WebClientCall(Lane route, ClientRequest request, ExchangeFunction next) {
        this.request = request;
        this.next = next;
        http = new HttpCall(route, request.method().name(), request.url(), request.headers()::getFirst);
        upload = new WatchedUpload(request.body());
    }

    CompletableFuture<ClientResponse> start(ContextView context) {
        return http.lane()
                .runAsync(
                        http.intent(), this, attempt -> Monos.attempt(send(attempt), context, WebClientCall::release));
    }

    private Mono<ClientResponse> send(Attempt attempt) {
        asked = false;
        keyMissing = attempt.isKeyed() && http.intent().key() == null;
        // The key goes on after the filters, so that theirs wins. A filter may drop either of the two hooks.
        ClientRequest.Builder sent = ClientRequest.from(request)
                .headers(headers -> Headers.mark(headers, http, attempt))
                .httpRequest(message -> keepKey(message.getHeaders(), attempt))
                .body((message, context) -> {
                    asked = true;
                    keepKey(message.getHeaders(), attempt);
                    return upload.insert(message, context);
                });
        if (!http.lane().isObserving()) {
            sent.attribute(ApacheHooks.ENFORCED, true);
        }
        Mono<ClientResponse> response = next.exchange(sent.build());
        Mono<Long> deadline = Monos.deadlineOf(attempt);
        if (deadline == null) {
            return response;
        }
        return response.map(
                answer -> answer.mutate().body(body -> until(deadline, body)).build());
    }

    /** The deadline is a value and not an error, since only a value makes {@code takeUntilOther} cancel the body. */
    private static Flux<DataBuffer> until(Mono<Long> deadline, Flux<DataBuffer> body) {
        AtomicBoolean late = new AtomicBoolean();
        return body.takeUntilOther(deadline.doOnNext(tick -> late.set(true)))
                .concatWith(Mono.defer(() ->
                        late.get() ? Mono.error(new TimeoutException("The attempt's time ran out")) : Mono.empty()));
    }

    private void keepKey(HttpHeaders headers, Attempt attempt) {
        if (attempt.isKeyed()) {
            String first = key != null ? key : headers.getFirst(Headers.IDEMPOTENCY_KEY);
            String kept = first == null || first.isBlank() ? attempt.idempotencyKey() : first;
            key = kept;
            headers.set(Headers.IDEMPOTENCY_KEY, kept);
            keyMissing = false;
        }
    }

    private Failure limited(Failure failure) {
        return upload.isDrained() || (keyMissing && !failure.wasNeverSent()) ? failure.oneShot() : failure;
    }

    @Override
    public @Nullable Failure ofResult(@Nullable ClientResponse response, Attempt attempt) {
        // WebClient itself reports a filter that answers with nothing.
        Failure failure = response == null
                ? null
                : http.ofResponse(
                        response.statusCode().value(),
                        name -> response.headers().asHttpHeaders().getFirst(name),
                        attempt);
        return failure == null ? null : limited(failure);
    }

    @Override
    public Failure ofError(Throwable error, Attempt attempt) {
        // A filter may have turned the response into an exception.
        Failure failure = error instanceof WebClientResponseException answer
                        && answer.getStatusCode().isError()
                ? requireNonNull(
                        http.ofResponse(answer.getStatusCode().value(), answer.getHeaders()::getFirst, attempt))
                : http.ofError(error, !asked)
                        .resent(HiddenResends.ofJdkClient(request.method().name(), error));
        return limited(failure);
    }

    @Override
    public void discard(ClientResponse response) {
        release(response);
    }

    static void release(ClientResponse response) {
        response.releaseBody().timeout(DRAIN).onErrorComplete().subscribe();
    }

    @Override
    public Exception timeout(String message) {
        return new WebClientRequestException(
                new TimeoutException(message), request.method(), request.url(), request.headers());
    }
}
