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

    /**
     * A message stays at the head of its partition or queue: under {@code onExhausted: hold}, or because of a pause, an
     * open breaker or a policy that is not known yet. It is sent once for each reason.
     */
    record Held(String target, String operation, int attempts, Reason reason) implements RetryEvent {}

    /** Follows a message's {@link Failed}: the broker confirmed its dead letter, or else the last resort took it. */
    record DeadLettered(String target, String operation, int attempts, DeadLetter letter, boolean lastResort)
            implements RetryEvent {}

    /** A message could not be dead-lettered. It is kept, and that is tried again after {@code delay}. */
    record DeadLetterFailed(String target, String operation, int attempts, Throwable error, Duration delay)
            implements RetryEvent {}
}
