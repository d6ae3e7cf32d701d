package io.reprise.call;

import io.reprise.decision.Reason;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Something that happened to a call whose first attempt did not succeed. */
public sealed interface RetryEvent {
    String target();

    /** Empty if the call names none. */
    String operation();

    /** How many attempts the call has made. */
    int attempts();

    /**
     * An attempt failed, and another will start after {@code delay}.
     *
     * @param cause a status, a network error or an exception's class
     * @param error null if the attempt failed with a result
     */
    record Retrying(
            String target,
            String operation,
            int attempts,
            String cause,
            @Nullable Throwable error,
            Duration delay) implements RetryEvent {}

    /** A retry succeeded. */
    record Rescued(String target, String operation, int attempts) implements RetryEvent {}

    /** The call failed, and {@code reason} says why it was not tried again. */
    record Failed(
            String target,
            String operation,
            int attempts,
            String cause,
            @Nullable Throwable error,
            Reason reason) implements RetryEvent {}
}
