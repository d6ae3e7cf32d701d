package io.reprise.server.pauses;

import static java.util.Objects.requireNonNull;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.reprise.server.policy.resolve.FleetPause;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "pause")
class PauseRow extends PanacheEntityBase {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    @Nullable
    String caller;

    @Nullable
    String target;

    Instant expiresAt;
    String pausedBy;
    Instant pausedAt;
    String pauseReason;

    @Nullable
    String resumedBy;

    @Nullable
    Instant resumedAt;

    @Nullable
    String resumeReason;

    boolean activeAt(Instant now) {
        return resumedAt == null && now.isBefore(expiresAt);
    }

    FleetPause toPause() {
        return new FleetPause(id, caller, target, expiresAt, pausedBy, pauseReason);
    }

    PauseRecord toRecord(Instant now) {
        return new PauseRecord(
                id,
                caller,
                target,
                expiresAt,
                activeAt(now),
                new PauseRecord.PauseAct(pausedBy, pausedAt, pauseReason),
                resumedAt == null
                        ? null
                        : new PauseRecord.PauseAct(requireNonNull(resumedBy), resumedAt, requireNonNull(resumeReason)));
    }
}
