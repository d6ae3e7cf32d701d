package io.reprise.server.notify;

import io.reprise.server.notify.Message.IncidentStatus;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One message to one receiver, and how its delivery is going.
 *
 * @param status what it tells of
 * @param nextAttemptAt null unless it is pending
 * @param lastFailure why the latest failed attempt failed
 */
public record Notification(
        long id,
        long incidentId,
        String receiver,
        IncidentStatus status,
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
