package io.reprise.call;

import org.jspecify.annotations.Nullable;

/** One attempt's work. What it throws reaches the caller unwrapped, checked or not. */
@FunctionalInterface
public interface Work<T extends @Nullable Object, E extends Exception> extends AttemptWork<T, E> {
    T run() throws E;

    @Override
    default T run(Attempt attempt) throws E {
        return run();
    }
}
