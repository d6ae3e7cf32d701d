package io.reprise.quarkus;

import io.reprise.call.Attempt;
import io.reprise.decision.Failure;
import io.reprise.engine.Intent;
import io.reprise.http.HttpCall;
import io.reprise.time.Timekeeper;
import jakarta.interceptor.InvocationContext;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.core.MultivaluedMap;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One invocation of a REST client's annotated method. Each attempt invokes it afresh, filters and all. */
final class RestInvocation extends BeanInvocation {
    private static final String KEY = "Idempotency-Key";

    /** What {@link Attempt#timeLeft()} says when there is none. */
    private static final Duration NO_TIME = Duration.ofMillis(1);

    private final Intent intent;
    private final Timekeeper time;

    /** Replaced once the first request shows whether the caller has a key of its own. */
    private volatile HttpCall http;

    private volatile boolean sizedUp;
    private volatile @Nullable String ownKey;
    private volatile @Nullable Exchange latest;

    RestInvocation(InvocationContext context, @Nullable EventLoop loop, HttpCall http, Timekeeper time) {
        super(context, loop);
        this.http = http;
        this.time = time;
        intent = http.intent();
    }

    @Override
    public Intent intent() {
        return intent;
    }

    @Override
    @Nullable
    Object run(Attempt attempt) throws Exception {
        Exchange exchange = next(attempt);
        Duration left = attempt.timeLeft().orElse(null);
        if (left != null && left.compareTo(NO_TIME) <= 0) {
            throw new ProcessingException(new TimeoutException("The deadline had passed before the request was sent"));
        }
        Timekeeper.Timer timer = left == null
                ? null
                : time.schedule(
                        left.toNanos(),
                        () -> exchange.abort(
                                new TimeoutException("The attempt timed out after " + left.toMillis() + " ms")));
        try {
            return exchange.during(context::proceed);
        } catch (Exception e) {
            exchange.abort(e);
            throw e;
        } finally {
            if (timer != null) {
                timer.cancel();
            }
        }
    }

    @Override
    CompletableFuture<?> start(Attempt attempt) throws Exception {
        Exchange exchange = next(attempt);
        CompletableFuture<?> answer = exchange.during(() -> super.start(attempt));
        Futures.onCancel(answer, () -> exchange.abort(new CancellationException()));
        return answer;
    }

    private Exchange next(Attempt attempt) {
        Exchange previous = latest;
        if (previous != null) {
            previous.discard();
        }
        Exchange exchange = new Exchange(this, attempt);
        latest = exchange;
        return exchange;
    }

    void writeHeaders(ClientRequestContext request, Attempt attempt) {
        if (!sizedUp) {
            sizedUp = true;
            if (!intent.repeatable()) {
                http = new HttpCall(http.lane(), request.getMethod(), request.getUri(), request::getHeaderString);
                ownKey = http.intent().key();
            }
        }
        MultivaluedMap<String, Object> headers = request.getHeaders();
        for (String name : List.copyOf(headers.keySet())) {
            if (http.drops(name)) {
                headers.remove(name);
            }
        }
        // A key that a filter or a header factory makes up would otherwise be new on each attempt.
        if (ownKey != null && attempt.number() > 1) {
            headers.putSingle(KEY, ownKey);
        }
        http.writeHeaders(attempt, headers::putSingle);
    }

    @Override
    public @Nullable Failure ofResult(@Nullable Object result, Attempt attempt) {
        Exchange exchange = latest;
        if (exchange == null) {
            return null;
        }
        exchange.limitBody(time);
        Failure failure = exchange.ofResponse(http);
        return failure == null ? null : qualify(failure, exchange);
    }

    @Override
    public Failure ofError(Throwable error, Attempt attempt) {
        Exchange exchange = latest;
        if (exchange == null) {
            return Failure.of(error).neverSent();
        }
        exchange.limitBody(time);
        Failure failure = exchange.ofResponse(http);
        if (failure == null) {
            failure = http.ofError(translate(error), exchange.wroteNothing());
        }
        return qualify(failure, exchange);
    }

    private Failure qualify(Failure failure, Exchange exchange) {
        return sparingTheLoop(exchange.canBeRepeated() ? failure : failure.oneShot());
    }
}
