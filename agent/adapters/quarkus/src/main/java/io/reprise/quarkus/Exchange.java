package io.reprise.quarkus;

import io.reprise.call.Attempt;
import io.reprise.decision.Failure;
import io.reprise.http.HttpCall;
import io.reprise.time.Timekeeper;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import jakarta.annotation.Priority;
import jakarta.ws.rs.ConstrainedTo;
import jakarta.ws.rs.RuntimeType;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.ext.Provider;
import java.io.Closeable;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Flow;
import org.jboss.resteasy.reactive.client.impl.ClientRequestContextImpl;
import org.jboss.resteasy.reactive.client.impl.RestClientRequestContext;
import org.jspecify.annotations.Nullable;

/** One attempt of a REST client's method, which joins the interceptor around it to the request inside it. */
final class Exchange {
    private static final ThreadLocal<@Nullable Exchange> STARTING = new ThreadLocal<>();
    private static final String PROPERTY = Exchange.class.getName();

    private final RestInvocation invocation;
    private final Attempt attempt;
    private volatile @Nullable RestClientRequestContext request;
    private volatile @Nullable Throwable abortedWith;
    private volatile boolean oneShot;

    Exchange(RestInvocation invocation, Attempt attempt) {
        this.invocation = invocation;
        this.attempt = attempt;
    }

    /** The first request that {@code method} starts on this thread is this exchange's. */
    <T extends @Nullable Object> T during(Callable<T> method) throws Exception {
        Exchange outer = STARTING.get();
        STARTING.set(this);
        try {
            return method.call();
        } finally {
            STARTING.set(outer);
        }
    }

    /** Ends the request, wherever it has got to, unless it has ended. */
    void abort(Throwable why) {
        abortedWith = why;
        RestClientRequestContext started = request;
        if (started != null
                && (started.getResult().completeExceptionally(why)
                        || started.getResult().isCancelled())) {
            started.setUserCanceled();
            HttpClientRequest sent = started.getHttpClientRequest();
            if (sent != null) {
                sent.reset();
            }
        }
    }

    /** A response that is streamed holds its connection until it is read. */
    void discard() {
        abort(new CancellationException());
        HttpClientResponse response = response();
        if (response != null && !response.end().isComplete()) {
            response.request().reset();
        }
    }

    /** A streamed body comes after the method has returned, and the attempt's time covers it all the same. */
    void limitBody(Timekeeper time) {
        HttpClientResponse response = response();
        Duration left = attempt.timeLeft().orElse(null);
        if (left != null && response != null && !response.end().isComplete()) {
            Timekeeper.Timer timer = time.schedule(left.toNanos(), this::discard);
            response.end().onComplete(ended -> timer.cancel());
        }
    }

    /** Null unless a failing status came. It is read here, since an exception mapper may throw anything for it. */
    @Nullable
    Failure ofResponse(HttpCall http) {
        HttpClientResponse response = response();
        return response == null ? null : http.ofResponse(response.statusCode(), response::getHeader, attempt);
    }

    private @Nullable HttpClientResponse response() {
        RestClientRequestContext started = request;
        return started == null ? null : started.getVertxClientResponse();
    }

    boolean wroteNothing() {
        RestClientRequestContext started = request;
        return started != null && started.getHttpClientRequest() == null;
    }

    /** A request that the filters never saw went without its key, and with a body that may be drained. */
    boolean canBeRepeated() {
        return request != null && (!oneShot || wroteNothing());
    }

    /** First, while the request is still on the thread that started it. */
    @Provider
    @ConstrainedTo(RuntimeType.CLIENT)
    @Priority(Integer.MIN_VALUE)
    public static class Claim implements ClientRequestFilter {
        @Override
        public void filter(ClientRequestContext request) {
            Exchange exchange = STARTING.get();
            if (exchange != null && exchange.request == null && request instanceof ClientRequestContextImpl own) {
                exchange.request = own.getRestClientRequestContext();
                request.setProperty(PROPERTY, exchange);
            }
        }
    }

    /** Last, when every other filter has had its say. */
    @Provider
    @ConstrainedTo(RuntimeType.CLIENT)
    @Priority(Integer.MAX_VALUE)
    public static class Mark implements ClientRequestFilter {
        @Override
        public void filter(ClientRequestContext request) {
            if (request.getProperty(PROPERTY) instanceof Exchange exchange && exchange.request != null) {
                if (exchange.abortedWith != null) {
                    throw new CancellationException("The attempt ended before its request was sent");
                }
                Object entity = request.getEntity();
                exchange.oneShot = entity instanceof Closeable
                        || entity instanceof Flow.Publisher
                        || exchange.request.isMultipart();
                exchange.invocation.writeHeaders(request, exchange.attempt);
            }
        }
    }
}
