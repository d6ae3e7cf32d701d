package io.reprise;

import io.reprise.call.AttemptWork;
import io.reprise.call.RetryEvent;
import io.reprise.call.Work;
import io.reprise.engine.Intent;
import io.reprise.engine.Lane;
import io.reprise.http.client.RetryingHttpClient;
import io.reprise.policy.Layer;
import io.reprise.time.Timekeeper;
import java.net.http.HttpClient;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes calls to one target under its current policy. Immutable and thread-safe: keep it in a field.
 *
 * <p>When retries end, the caller gets the work's own last exception or result, unwrapped. Only a call that an open
 * breaker refuses, or a future whose time runs out, ends with an exception of the agent's own.
 */
public final class Retrier {
    private static final Handling<Object> PLAIN = new Handling<>(null, null, null);

    private final Lane lane;
    private final Timekeeper time;
    private final Handling<Object> handling;

    Retrier(Lane lane, Timekeeper time) {
        this(lane, time, PLAIN);
    }

    private Retrier(Lane lane, Timekeeper time, Handling<Object> handling) {
        this.lane = lane;
        this.time = time;
        this.handling = handling;
    }

    /** A retrier for one operation of the target, which can have a policy of its own and is counted apart. */
    public Retrier operation(String name) {
        return new Retrier(lane.target().lane(name), time, handling);
    }

    /** Declares the target's layer, for all calls to it from this process. A layer stored on the server wins. */
    public Retrier layer(Layer layer) {
        lane.target().declare(layer);
        return this;
    }

    /**
     * Says which exceptions prove that a write was never sent, so that it may be retried on a route that is not
     * {@code keyed}. The agent cannot tell by itself: work may have followed a redirect or made an earlier request.
     */
    public Retrier neverSentWhen(Predicate<? super Throwable> proof) {
        return new Retrier(lane, time, new Handling<>(proof, null, null));
    }

    /** Also retries results that pass a test. One that is dropped for a retry is closed, if it can be. */
    public <T extends @Nullable Object> ResultRetrier<T> retryOnResult(Predicate<? super T> failed) {
        return this.<T>typed().retryOnResult(failed);
    }

    /** Answers a call that fails for any reason but cancellation or an {@link Error}. It may throw instead. */
    public <T extends @Nullable Object> ResultRetrier<T> fallback(Function<RetryEvent.Failed, ? extends T> answer) {
        return this.<T>typed().fallback(answer);
    }

    /** Runs work that is safe to repeat, waiting between attempts on this thread. An interrupt ends the retries. */
    public <T extends @Nullable Object, E extends Exception> T call(Work<T, E> work) throws E {
        return lane.runRepeatable(this.<T>handling(), work);
    }

    /** Like {@link #call(Work)}, for work that needs to know its attempt. */
    public <T extends @Nullable Object, E extends Exception> T call(AttemptWork<T, E> work) throws E {
        return lane.run(Intent.REPEATABLE, this.<T>handling(), work);
    }

    /**
     * Runs asynchronous work that is safe to repeat, holding no thread while it waits. Cancelling the returned future
     * cancels the attempt in flight and starts no more.
     */
    public <T extends @Nullable Object> CompletableFuture<T> callAsync(Work<? extends CompletionStage<T>, ?> work) {
        return lane.runRepeatableAsync(this.<T>handling(), work);
    }

    /** Like {@link #callAsync(Work)}, for work that needs to know its attempt. */
    public <T extends @Nullable Object> CompletableFuture<T> callAsync(
            AttemptWork<? extends CompletionStage<T>, ?> work) {
        return lane.runAsync(Intent.REPEATABLE, this.<T>handling(), work);
    }

    /**
     * Runs work that must not happen twice. It is retried only where the policy says that the route is {@code keyed} or
     * {@code safe}, or {@link #neverSentWhen} proves it harmless.
     *
     * @param key identifies this write, such as an order's id; the work sends it to the target on every attempt
     */
    public <T extends @Nullable Object, E extends Exception> T write(String key, AttemptWork<T, E> work) throws E {
        return lane.run(ResultRetrier.writeUnder(key), this.<T>handling(), work);
    }

    /** The asynchronous form of {@link #write}. */
    public <T extends @Nullable Object> CompletableFuture<T> writeAsync(
            String key, AttemptWork<? extends CompletionStage<T>, ?> work) {
        return lane.runAsync(ResultRetrier.writeUnder(key), this.<T>handling(), work);
    }

    /** A client whose every request is a call to this target, whatever its host. */
    public HttpClient wrap(HttpClient client) {
        return new RetryingHttpClient(client, time, uri -> lane);
    }

    private <T extends @Nullable Object> ResultRetrier<T> typed() {
        return new ResultRetrier<>(lane, this.<T>handling());
    }

    @SuppressWarnings("unchecked") // It has no predicate on results and no fallback, so it suits every type.
    private <T extends @Nullable Object> Handling<T> handling() {
        return (Handling<T>) handling;
    }
}
