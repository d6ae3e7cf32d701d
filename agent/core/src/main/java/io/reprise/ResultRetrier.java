package io.reprise;

import io.reprise.call.AttemptWork;
import io.reprise.call.RetryEvent;
import io.reprise.call.Work;
import io.reprise.engine.Intent;
import io.reprise.engine.Lane;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A {@link Retrier} for one type of result, which it can retry on or stand in for. Immutable and thread-safe. */
public final class ResultRetrier<T extends @Nullable Object> {
    private final Lane lane;
    private final Handling<T> handling;

    ResultRetrier(Lane lane, Handling<T> handling) {
        this.lane = lane;
        this.handling = handling;
    }

    /** See {@link Retrier#retryOnResult}. */
    public ResultRetrier<T> retryOnResult(Predicate<? super T> failed) {
        return new ResultRetrier<>(lane, new Handling<T>(handling.neverSent(), failed, handling.fallback()));
    }

    /** See {@link Retrier#fallback}. */
    public ResultRetrier<T> fallback(Function<RetryEvent.Failed, ? extends T> answer) {
        return new ResultRetrier<>(lane, new Handling<T>(handling.neverSent(), handling.retryOnResult(), answer));
    }

    /** See {@link Retrier#call(Work)}. */
    public <E extends Exception> T call(Work<? extends T, E> work) throws E {
        return handling.retryOnResult() == null
                ? lane.runRepeatable(handling, work)
                : lane.run(Intent.REPEATABLE, handling, work);
    }

    /** See {@link Retrier#call(AttemptWork)}. */
    public <E extends Exception> T call(AttemptWork<? extends T, E> work) throws E {
        return lane.run(Intent.REPEATABLE, handling, work);
    }

    /** See {@link Retrier#callAsync(Work)}. */
    public CompletableFuture<T> callAsync(Work<? extends CompletionStage<? extends T>, ?> work) {
        return lane.runAsync(Intent.REPEATABLE, handling, work);
    }

    /** See {@link Retrier#callAsync(AttemptWork)}. */
    public CompletableFuture<T> callAsync(AttemptWork<? extends CompletionStage<? extends T>, ?> work) {
        return lane.runAsync(Intent.REPEATABLE, handling, work);
    }

    /** See {@link Retrier#write}. */
    public <E extends Exception> T write(String key, AttemptWork<? extends T, E> work) throws E {
        return lane.run(writeUnder(key), handling, work);
    }

    /** See {@link Retrier#writeAsync}. */
    public CompletableFuture<T> writeAsync(String key, AttemptWork<? extends CompletionStage<? extends T>, ?> work) {
        return lane.runAsync(writeUnder(key), handling, work);
    }

    static Intent writeUnder(String key) {
        // A blank key would make the target take every write for a repeat of the first.
        if (key.isBlank()) {
            throw new IllegalArgumentException("A write's idempotency key must not be empty");
        }
        return Intent.write(key);
    }
}
