package io.reprise.server.notify;

import io.reprise.server.policy.model.ReceiverType;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How deliveries to a receiver are going, tests included.
 *
 * @param state the outcome of the latest attempt
 * @param failure why that attempt failed
 * @param pending how many notifications it is still owed
 * @param failed how many were given up
 */
public record ReceiverStatus(
        String name,
        ReceiverType type,
        ReceiverState state,
        @Nullable Instant lastAttemptAt,
        @Nullable Instant lastDeliveredAt,
        @Nullable String failure,
        long pending,
        long failed) {

    public enum ReceiverState {
        UNTRIED,
        WORKING,
        FAILING
    }
}
