package io.reprise.server.canaries;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "canary")
class CanaryRow extends PanacheEntityBase {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    String service;
    long baseRevision;
    String entry;
    String changes;
    String members;
    int sharePercent;
    long periodMillis;
    boolean autoRollback;

    @Nullable
    Instant promoteAt;

    String startedBy;
    Instant startedAt;
    String comment;

    @Enumerated(EnumType.STRING)
    CanaryState state;

    @Nullable
    String endedBy;

    @Nullable
    Instant endedAt;

    @Nullable
    String endReason;

    @Nullable
    Long revision;

    @Nullable
    String assessment;
}
