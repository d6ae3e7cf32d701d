package io.reprise.server.notify;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.reprise.chain.Hints;
import io.reprise.decision.Failure;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.SocketAddress;
import io.vertx.core.net.TrustOptions;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.TrustManagerFactory;

/** Posts JSON. Unlike the JDK's client, this one connects to a given address while it verifies a given name. */
final class HttpSender {
    private final HttpClient http;

    HttpSender(Vertx vertx, TrustManagerFactory trust) {
        http = vertx.createHttpClient(new HttpClientOptions()
                .setKeepAlive(false)
                .setForceSni(true)
                .setMaxPoolSize(100)
                .setConnectTimeout(Senders.CONNECT_MILLIS)
                .setTrustOptions(TrustOptions.wrap(trust)));
    }

    void post(Endpoint to, Map<String, String> headers, String json, Instant now) throws Miss, InterruptedException {
        URI url = URI.create(to.url().toASCIIString());
        RequestOptions options = new RequestOptions()
                .setMethod(HttpMethod.POST)
                .setServer(SocketAddress.inetSocketAddress(new InetSocketAddress(to.address(), to.port())))
                .setHost(url.getHost())
                .setPort(to.port())
                .setSsl(to.startsWithTls())
                .setURI((url.getRawPath().isEmpty() ? "/" : url.getRawPath())
                        + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()))
                .setFollowRedirects(false)
                .putHeader("Content-Type", "application/json")
                .putHeader("User-Agent", "Reprise");
        headers.forEach(options::putHeader);
        Future<HttpClientRequest> connected = http.request(options);
        try {
            HttpClientResponse response = connected
                    .compose(request -> send(request, json))
                    .toCompletionStage()
                    .toCompletableFuture()
                    .get(Senders.ANSWER_MILLIS, MILLISECONDS);
            requireSuccess(response, now);
        } catch (ExecutionException | TimeoutException e) {
            throw Miss.of(e);
        } finally {
            // The body is never read, so an endless one costs nothing.
            connected.onSuccess(request -> request.connection().close());
        }
    }

    /**
     * Without handlers of their own, these would log their errors in the library's words. They are set on the event
     * loop, since a response that has already ended refuses one.
     */
    private static Future<HttpClientResponse> send(HttpClientRequest request, String json) {
        request.connection().exceptionHandler(error -> {});
        return request.exceptionHandler(error -> {}).send(json).map(answer -> answer.exceptionHandler(error -> {}));
    }

    private static void requireSuccess(HttpClientResponse response, Instant now) throws Miss {
        int status = response.statusCode();
        if (status / 100 == 2) {
            return;
        }
        String advice = switch (status) {
            case 401, 403 -> ": check its credentials";
            case 404, 410 -> ": check its URL";
            default -> status / 100 == 3 ? ", and redirects are not followed" : "";
        };
        throw new Miss(
                "The receiver answered " + status + advice,
                Failure.ofStatus(Integer.toString(status))
                        .retryAfter(Hints.read(response::getHeader, false, now).retryAfter()));
    }
}
