package io.reprise.call;

import org.jspecify.annotations.Nullable;

/** Like {@link Work}, for work that needs its time left, its idempotency key or its chain marks. */
@FunctionalInterface
public interface AttemptWork<T extends @Nullable Object, E extends Exception> {
    T run(Attempt attempt) throws E;
}
