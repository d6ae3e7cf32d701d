package io.reprise.engine;

import org.jspecify.annotations.Nullable;

/** What an attempt, or a whole call, returned or threw. */
record Outcome<T extends @Nullable Object>(
        @Nullable T result, @Nullable Throwable error) {
    static <T extends @Nullable Object> Outcome<T> of(@Nullable T result) {
        return new Outcome<>(result, null);
    }

    static <T extends @Nullable Object> Outcome<T> threw(Throwable error) {
        return new Outcome<>(null, error);
    }

    /** Returns the result, or throws the error as it is. Only work declared to throw {@code E} can have thrown it. */
    @SuppressWarnings({"unchecked", "NullAway"}) // The result is null only where T allows it.
    <E extends Throwable> T get() throws E {
        if (error != null) {
            throw (E) error;
        }
        return result;
    }
}
