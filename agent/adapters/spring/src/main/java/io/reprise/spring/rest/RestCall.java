package io.reprise.spring.rest;

import io.reprise.call.Attempt;
import io.reprise.decision.Failure;
import io.reprise.engine.Lane;
import io.reprise.spring.blocking.BlockingHttpCall;
import io.reprise.spring.blocking.Exchange;
import io.reprise.spring.blocking.LimitedBody;
import io.reprise.spring.http.Headers;
import io.reprise.spring.http.Internals;
import io.reprise.spring.http.NettyConnections;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.http.HttpClient;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpRequest;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.StreamingHttpOutputMessage.Body;
import org.springframework.http.client.ClientHttpRequest;
import org.springframework.http.client.ClientHttpResponse;

/** One request of a RestClient or a RestTemplate. */
final class RestCall extends BlockingHttpCall<ClientHttpResponse> {
    private final Pipeline pipeline;
    private final HttpRequest request;
    private final @Nullable Body body;
    private final AtomicBoolean drained = new AtomicBoolean();

    /** The key that the first attempt had after the interceptors, one of which may make a new one each time. */
    private @Nullable String key;

    RestCall(Pipeline pipeline, Lane route, HttpRequest request, @Nullable Body body) {
        super(route, request.getMethod().name(), request.getURI(), request.getHeaders()::getFirst);
        this.pipeline = pipeline;
        this.request = request;
        this.body = body == null || body.repeatable() ? body : out -> writeOnce(body, out);
    }

    private void writeOnce(Body oneShot, OutputStream out) throws IOException {
        if (drained.getAndSet(true)) {
            throw new IllegalStateException("The request's body can be sent only once");
        }
        oneShot.writeTo(out);
    }

    @Override
    protected boolean isOneShot() {
        return drained.get();
    }

    @Override
    protected ClientHttpResponse send(Attempt attempt, Exchange exchange) throws IOException {
        return pipeline.intercept(request, body, (last, lastBody) -> transmit(last, lastBody, attempt, exchange));
    }

    private ClientHttpResponse transmit(HttpRequest last, @Nullable Body lastBody, Attempt attempt, Exchange exchange)
            throws IOException {
        ClientHttpRequest sent = Pipeline.copy(last, pipeline.transport());
        if (key == null && attempt.number() == 1 && attempt.isKeyed()) {
            key = sent.getHeaders().getFirst(Headers.IDEMPOTENCY_KEY);
        }
        Headers.prepare(sent.getHeaders(), http, attempt);
        if (key != null && !key.isBlank()) {
            sent.getHeaders().set(Headers.IDEMPOTENCY_KEY, key);
        }
        ClientHttpResponse response = exchange.send(() -> {
            ClientHttpResponse answer = Pipeline.execute(sent, watch(sent, lastBody, exchange));
            // HttpURLConnection waits for the response only now.
            answer.getStatusCode();
            return answer;
        });
        exchange.received(() -> breakOff(response));
        return exchange.isLimited() ? new LimitedResponse(response, exchange) : response;
    }

    private static void breakOff(ClientHttpResponse response) throws IOException {
        if (response.getClass().getSimpleName().equals("ReactorClientHttpResponse")) {
            NettyConnections.cutOff(Internals.read(response, "connection"));
        }
        response.getBody().close();
    }

    /** Tells the exchange what can be known of this transport, and returns the body to send. */
    private static @Nullable Body watch(ClientHttpRequest sent, @Nullable Body body, Exchange exchange) {
        if (Internals.read(sent, "connection") instanceof HttpURLConnection connection) {
            connection.setConnectTimeout(exchange.limit(connection.getConnectTimeout()));
            connection.setReadTimeout(exchange.limit(connection.getReadTimeout()));
            exchange.usesUrlConnection(connection.getDoOutput());
            exchange.abortWith(connection::disconnect);
        } else if (body != null && sent.getHeaders().getContentLength() != 0) {
            // A redirect comes only after the body has been asked for.
            exchange.watchWrites();
        } else if (Internals.read(sent, "httpClient") instanceof HttpClient jdk
                && jdk.followRedirects() == HttpClient.Redirect.NEVER
                && jdk.authenticator().isEmpty()) {
            exchange.watchWrites();
        }
        if (body == null) {
            return null;
        }
        Body watched = out -> {
            exchange.writing();
            body.writeTo(out);
        };
        return body.repeatable() ? DeferredRequest.repeatable(watched) : watched;
    }

    @Override
    protected @Nullable Failure judge(ClientHttpResponse response, Attempt attempt) throws IOException {
        return http.ofResponse(
                response.getStatusCode().value(), name -> response.getHeaders().getFirst(name), attempt);
    }

    private record LimitedResponse(ClientHttpResponse response, Exchange exchange) implements ClientHttpResponse {
        @Override
        public HttpStatusCode getStatusCode() throws IOException {
            return response.getStatusCode();
        }

        @Override
        public String getStatusText() throws IOException {
            return response.getStatusText();
        }

        @Override
        public HttpHeaders getHeaders() {
            return response.getHeaders();
        }

        @Override
        public InputStream getBody() throws IOException {
            return new LimitedBody(response.getBody(), exchange);
        }

        @Override
        public void close() {
            try {
                response.close();
            } finally {
                exchange.end();
            }
        }
    }
}
