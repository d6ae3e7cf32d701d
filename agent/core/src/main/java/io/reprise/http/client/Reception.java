package io.reprise.http.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reprise.call.Attempt;
import io.reprise.http.HttpCall;
import io.reprise.time.Timekeeper;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.net.http.HttpResponse.ResponseInfo;
import java.net.http.HttpTimeoutException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Receives one attempt's response. A success goes to the caller's handler at once. A failure's body is held, because the
 * caller's handler may write to a file or feed a subscriber, and must see only the response that the call ends with.
 */
final class Reception<T> implements BodyHandler<T> {
    /** Subscribers that show nothing to anyone until they have the whole body, and so can be thrown away half fed. */
    private static final List<Class<?>> PRIVATE_SINKS = List.of(
            BodySubscribers.ofString(UTF_8).getClass(),
            BodySubscribers.ofByteArray().getClass(),
            BodySubscribers.discarding().getClass());

    private final BodyHandler<T> handler;
    private final Attempt attempt;
    private final Timekeeper time;
    private final BodyRelay<T> relay = new BodyRelay<>();
    private boolean aborted;
    private boolean sinkUsed;
    private volatile @Nullable ResponseInfo held;
    private volatile @Nullable HttpResponse<T> response;

    Reception(BodyHandler<T> handler, Attempt attempt, Timekeeper time) {
        this.handler = handler;
        this.attempt = attempt;
        this.time = time;
    }

    static HttpTimeoutException timedOut() {
        return new HttpTimeoutException("request timed out");
    }

    @Override
    public BodySubscriber<T> apply(ResponseInfo info) {
        if (HttpCall.isFailure(info.statusCode())) {
            held = info;
        } else if (claimSink()) {
            BodySubscriber<T> sink = handler.apply(info);
            if (PRIVATE_SINKS.contains(sink.getClass())) {
                releaseSink();
                return sink;
            }
            relay.feed(sink);
        }
        // A streamed body outlives its attempt, so the engine's timer no longer covers it.
        attempt.timeLeft().ifPresent(left -> {
            Timekeeper.Timer timer = time.schedule(left.toNanos(), () -> time.execute(() -> relay.abort(timedOut())));
            relay.whenOver(timer::cancel);
        });
        return relay;
    }

    /** Headers that come just as the attempt times out must not reach the handler: a retry may be about to use it. */
    private synchronized boolean claimSink() {
        sinkUsed = !aborted;
        return sinkUsed;
    }

    private synchronized void releaseSink() {
        sinkUsed = false;
    }

    /** Whether part of a body may have gone where another attempt could not take it back. */
    synchronized boolean hasUsedSink() {
        return sinkUsed;
    }

    /** Gives the response up, which frees its connection. */
    void abort(Throwable why) {
        synchronized (this) {
            aborted = true;
        }
        relay.abort(why);
    }

    Reception<T> answered(HttpResponse<T> answer) {
        response = answer;
        return this;
    }

    /** Its body is null while it is held. */
    HttpResponse<T> response() {
        return Objects.requireNonNull(response);
    }

    boolean isHeld() {
        return held != null;
    }

    /** Gives a held body to the caller's handler. */
    CompletableFuture<HttpResponse<T>> deliver() {
        try {
            relay.feed(handler.apply(Objects.requireNonNull(held)));
            return relay.getBody().thenApply(body -> new DeliveredResponse<>(response(), body));
        } catch (Throwable fromHandler) {
            abort(fromHandler);
            return CompletableFuture.failedFuture(fromHandler);
        }
    }
}
