package io.reprise.server.alerts;

import io.reprise.server.spike.AlertState;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One message to one receiver, and how its delivery is going.
 *
 * @param alertState what it tells of
 * @param nextAttemptAt null unless it is pending
 * @param lastFailure why the latest failed attempt failed
 */
public record Notification(
        long id,
        long alertId,
        String receiver,
        AlertState alertState,
        DeliveryState state,
        Instant createdAt,
        int attempts,
        @Nullable Instant nextAttemptAt,
        @Nullable String lastFailure) {

    public enum DeliveryState {
        PENDING,
        DELIVERED,
        FAILED
    }
}
