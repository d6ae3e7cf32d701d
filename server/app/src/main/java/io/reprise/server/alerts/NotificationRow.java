package io.reprise.server.alerts;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.reprise.server.alerts.Notification.DeliveryState;
import io.reprise.server.spike.AlertState;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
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

    @ManyToOne(optional = false)
    AlertRow alert;

    String receiver;

    @Enumerated(EnumType.STRING)
    AlertState alertState;

    String payload;

    @Enumerated(EnumType.STRING)
    DeliveryState state;

    Instant createdAt;
    int attempts;
    long lastWaitNanos;
    Instant dueAt;

    @Nullable
    String lastFailure;

    static NotificationRow of(AlertRow alert, String receiver, String payload, Instant now) {
        NotificationRow row = new NotificationRow();
        row.messageId = UUID.randomUUID();
        row.alert = alert;
        row.receiver = receiver;
        row.alertState = alert.state;
        row.payload = payload;
        row.state = DeliveryState.PENDING;
        row.createdAt = now;
        row.dueAt = now;
        return row;
    }

    Notification toNotification() {
        Instant next = state == DeliveryState.PENDING ? dueAt : null;
        return new Notification(id, alert.id, receiver, alertState, state, createdAt, attempts, next, lastFailure);
    }
}
