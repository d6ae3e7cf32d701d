package io.reprise;

import io.reprise.call.Attempt;
import io.reprise.call.RetryEvent;
import io.reprise.decision.Failure;
import io.reprise.engine.Judge;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What application code has said about its calls' outcomes, in the form the engine asks for. */
record Handling<T extends @Nullable Object>(
        @Nullable Predicate<? super Throwable> neverSent,
        @Nullable Predicate<? super T> retryOnResult,
        @Override @Nullable Function<RetryEvent.Failed, ? extends T> fallback)
        implements Judge<T> {

    @Override
    public @Nullable Failure ofResult(T result, Attempt attempt) {
        return retryOnResult != null && retryOnResult.test(result) ? Failure.ofResult() : null;
    }

    @Override
    public Failure ofError(Throwable error, Attempt attempt) {
        Failure failure = Failure.of(error);
        return neverSent != null && neverSent.test(error) ? failure.neverSent() : failure;
    }
}
