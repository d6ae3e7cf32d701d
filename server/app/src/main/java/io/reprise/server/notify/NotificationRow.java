package io.reprise.server.notify;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.reprise.server.notify.Message.IncidentStatus;
import io.reprise.server.notify.Notification.DeliveryState;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "notification")
class NotificationRow extends PanacheEntityBase {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    /** The same on every attempt, so that a receiver can tell a redelivery. */
    UUID messageId;

    long incidentId;
    String orderKey;
    String receiver;

    @Enumerated(EnumType.STRING)
    IncidentStatus status;

    String message;

    @Enumerated(EnumType.STRING)
    DeliveryState state;

    Instant createdAt;

    /** When it was stored, or last sent again by hand. */
    Instant queuedAt;

    int attempts;
    long lastWaitNanos;

    /** When it is next tried; once it is delivered or failed, when that happened. */
    Instant dueAt;

    /** When Alertmanager is next reminded of it. */
    @Nullable
    Instant repeatAt;

    @Nullable
    String lastFailure;

    static NotificationRow of(String receiver, Message message, Instant now) {
        NotificationRow row = new NotificationRow();
        row.messageId = UUID.randomUUID();
        row.incidentId = message.incidentId();
        row.orderKey = message.key();
        row.receiver = receiver;
        row.status = message.status();
        row.message = MessageJson.write(message);
        row.createdAt = now;
        row.queue(now);
        return row;
    }

    void queue(Instant now) {
        state = DeliveryState.PENDING;
        queuedAt = now;
        dueAt = now;
        attempts = 0;
        lastWaitNanos = 0;
        repeatAt = null;
    }

    Notification toNotification() {
        Instant next = state == DeliveryState.PENDING ? dueAt : null;
        return new Notification(id, incidentId, receiver, status, state, createdAt, attempts, next, lastFailure);
    }
}
