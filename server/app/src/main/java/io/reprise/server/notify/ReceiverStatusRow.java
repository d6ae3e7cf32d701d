package io.reprise.server.notify;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.reprise.server.policy.model.ReceiverType;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The part of a receiver's row that tells how deliveries are going. It holds no secret. */
@Entity
@Table(name = "receiver")
class ReceiverStatusRow extends PanacheEntityBase {
    @Id
    String name;

    @Enumerated(EnumType.STRING)
    ReceiverType type;

    @Nullable
    Instant attemptedAt;

    @Nullable
    Instant deliveredAt;

    @Nullable
    String failure;
}
