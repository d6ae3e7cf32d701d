package io.reprise.spring.gateway;

import static org.springframework.cloud.gateway.support.ServerWebExchangeUtils.CLIENT_RESPONSE_CONN_ATTR;
import static org.springframework.cloud.gateway.support.ServerWebExchangeUtils.GATEWAY_ALREADY_ROUTED_ATTR;
import static org.springframework.cloud.gateway.support.ServerWebExchangeUtils.GATEWAY_REQUEST_URL_ATTR;

import io.reprise.call.Attempt;
import io.reprise.decision.Failure;
import io.reprise.engine.Judge;
import io.reprise.engine.Lane;
import io.reprise.http.HttpCall;
import io.reprise.spring.http.Headers;
import io.reprise.spring.http.NettyConnections;
import io.reprise.spring.reactive.Monos;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.util.context.ContextView;

/**
 * One proxied request. The routing filter leaves each attempt's status and headers on the response, and its connection
 * in an attribute, from where the body is streamed once the call is over. An attempt's result releases that connection.
 */
final class ProxiedCall implements Judge<Disposable> {
    private final HttpCall http;
    private final URI url;
    private final ServerWebExchange exchange;
    private final GatewayFilterChain chain;
    private final HttpHeaders responseHeaders;
    private final @Nullable HttpStatusCode responseStatus;

    /** The body is asked for, even an empty one, only once there is a connection to send it on. */
    private volatile boolean asked;

    private volatile Upload upload = Upload.UNREAD;

    private enum Upload {
        UNREAD,
        READING,
        EMPTY,
        DRAINED
    }

    ProxiedCall(Lane route, URI url, ServerWebExchange exchange, GatewayFilterChain chain) {
        this.url = url;
        this.exchange = exchange;
        this.chain = chain;
        ServerHttpRequest request = exchange.getRequest();
        http = new HttpCall(route, request.getMethod().name(), url, request.getHeaders()::getFirst);
        responseHeaders = Headers.copyOf(exchange.getResponse().getHeaders());
        responseStatus = exchange.getResponse().getStatusCode();
    }

    CompletableFuture<Disposable> start(ContextView context) {
        return http.lane()
                .runAsync(http.intent(), this, attempt -> Monos.attempt(send(attempt), context, Disposable::dispose));
    }

    private Mono<Disposable> send(Attempt attempt) {
        if (attempt.number() > 1) {
            undoLastAttempt();
        }
        asked = false;
        HttpHeaders headers = Headers.copyOf(exchange.getRequest().getHeaders());
        Headers.prepare(headers, http, attempt);
        ServerHttpRequest request = new ServerHttpRequestDecorator(exchange.getRequest()) {
            @Override
            public HttpHeaders getHeaders() {
                return headers;
            }

            @Override
            public Flux<DataBuffer> getBody() {
                asked = true;
                return Flux.defer(ProxiedCall.this::body);
            }
        };
        return chain.filter(exchange.mutate().request(request).build()).then(Mono.fromSupplier(() -> hold(attempt)));
    }

    private Flux<DataBuffer> body() {
        if (upload == Upload.EMPTY) {
            return Flux.empty();
        }
        upload = Upload.READING;
        return exchange.getRequest()
                .getBody()
                .doOnNext(buffer -> upload = Upload.DRAINED)
                .doOnComplete(() -> upload = upload == Upload.READING ? Upload.EMPTY : Upload.DRAINED);
    }

    private Disposable hold(Attempt attempt) {
        Connection connection = exchange.getAttribute(CLIENT_RESPONSE_CONN_ATTR);
        if (connection == null) {
            return () -> {};
        }
        Mono<Long> deadline = Monos.deadlineOf(attempt);
        if (deadline != null) {
            deadline.takeUntilOther(connection.onTerminate().onErrorComplete())
                    .subscribe(late -> NettyConnections.cutOff(connection));
        }
        return connection;
    }

    private void undoLastAttempt() {
        Map<String, Object> attributes = exchange.getAttributes();
        attributes.remove(CLIENT_RESPONSE_CONN_ATTR);
        attributes.remove(GATEWAY_ALREADY_ROUTED_ATTR);
        attributes.put(GATEWAY_REQUEST_URL_ATTR, url);
        ServerHttpResponse response = exchange.getResponse();
        response.setStatusCode(responseStatus);
        response.getHeaders().clear();
        Headers.copy(responseHeaders, response.getHeaders(), name -> false);
    }

    @Override
    public @Nullable Failure ofResult(Disposable connection, Attempt attempt) {
        ServerHttpResponse response = exchange.getResponse();
        HttpStatusCode status = response.getStatusCode();
        Failure failure =
                status == null ? null : http.ofResponse(status.value(), response.getHeaders()::getFirst, attempt);
        return failure == null ? null : withUpload(failure);
    }

    @Override
    public Failure ofError(Throwable error, Attempt attempt) {
        return withUpload(http.ofError(error, !asked));
    }

    private Failure withUpload(Failure failure) {
        boolean whole = upload == Upload.UNREAD || upload == Upload.EMPTY;
        return whole && !exchange.getResponse().isCommitted() ? failure : failure.oneShot();
    }

    @Override
    public void discard(Disposable connection) {
        connection.dispose();
    }

    @Override
    public Exception timeout(String message) {
        return new ResponseStatusException(HttpStatus.GATEWAY_TIMEOUT, null, new TimeoutException(message));
    }
}
