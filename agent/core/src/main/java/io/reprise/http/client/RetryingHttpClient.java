package io.reprise.http.client;

import io.reprise.engine.Lane;
import io.reprise.time.Timekeeper;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.net.Authenticator;
import java.net.CookieHandler;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.PushPromiseHandler;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** A client that makes each request a call under its route's policy. Applications get one from {@code wrap}. */
public final class RetryingHttpClient extends HttpClient {
    private final HttpClient client;
    private final Timekeeper time;
    private final Function<URI, Lane> routes;

    /** Wrapping a wrapper replaces it, so that no request is counted or retried twice over. */
    public RetryingHttpClient(HttpClient client, Timekeeper time, Function<URI, Lane> routes) {
        this.client = client instanceof RetryingHttpClient wrapper ? wrapper.client : Objects.requireNonNull(client);
        this.time = time;
        this.routes = routes;
    }

    @Override
    public <T> HttpResponse<T> send(HttpRequest request, BodyHandler<T> handler)
            throws IOException, InterruptedException {
        return call(request, handler).send();
    }

    @Override
    public <T> CompletableFuture<HttpResponse<T>> sendAsync(HttpRequest request, BodyHandler<T> handler) {
        return sendAsync(request, handler, null);
    }

    @Override
    public <T> CompletableFuture<HttpResponse<T>> sendAsync(
            HttpRequest request, BodyHandler<T> handler, @Nullable PushPromiseHandler<T> pushes) {
        return call(request, handler).sendAsync(pushes);
    }

    private <T> ClientCall<T> call(HttpRequest request, BodyHandler<T> handler) {
        return new ClientCall<>(client, time, routes.apply(request.uri()), request, Objects.requireNonNull(handler));
    }

    @Override
    public Optional<CookieHandler> cookieHandler() {
        return client.cookieHandler();
    }

    @Override
    public Optional<Duration> connectTimeout() {
        return client.connectTimeout();
    }

    @Override
    public Redirect followRedirects() {
        return client.followRedirects();
    }

    @Override
    public Optional<ProxySelector> proxy() {
        return client.proxy();
    }

    @Override
    public SSLContext sslContext() {
        return client.sslContext();
    }

    @Override
    public SSLParameters sslParameters() {
        return client.sslParameters();
    }

    @Override
    public Optional<Authenticator> authenticator() {
        return client.authenticator();
    }

    @Override
    public Version version() {
        return client.version();
    }

    @Override
    public Optional<Executor> executor() {
        return client.executor();
    }

    @Override
    public WebSocket.Builder newWebSocketBuilder() {
        return client.newWebSocketBuilder();
    }

    // From JDK 21, the next five override HttpClient's own, which do nothing. So they do on earlier JDKs.

    public void shutdown() {
        forward("shutdown", MethodType.methodType(void.class), List.of(client));
    }

    public void shutdownNow() {
        forward("shutdownNow", MethodType.methodType(void.class), List.of(client));
    }

    public void close() {
        forward("close", MethodType.methodType(void.class), List.of(client));
    }

    public boolean isTerminated() {
        return Objects.equals(true, forward("isTerminated", MethodType.methodType(boolean.class), List.of(client)));
    }

    public boolean awaitTermination(Duration timeout) throws InterruptedException {
        MethodType type = MethodType.methodType(boolean.class, Duration.class);
        return !Objects.equals(false, forward("awaitTermination", type, List.of(client, timeout)));
    }

    @SuppressWarnings("unchecked") // What the method throws, its namesake here declares.
    private static <E extends Throwable> @Nullable Object forward(String name, MethodType type, List<?> arguments)
            throws E {
        try {
            return MethodHandles.publicLookup()
                    .findVirtual(HttpClient.class, name, type)
                    .invokeWithArguments(arguments);
        } catch (NoSuchMethodException beforeJdk21) {
            return null;
        } catch (Throwable error) {
            throw (E) error;
        }
    }
}
