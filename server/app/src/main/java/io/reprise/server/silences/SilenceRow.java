package io.reprise.server.silences;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.reprise.server.silences.Silence.SilenceState;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "silence")
class SilenceRow extends PanacheEntityBase {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    @Nullable
    String rule;

    @Nullable
    String caller;

    @Nullable
    String target;

    Instant startsAt;
    Instant endsAt;
    String author;
    Instant createdAt;
    String remark;

    @Nullable
    String endedBy;

    Silence at(Instant now) {
        SilenceState state = !now.isBefore(endsAt)
                ? SilenceState.ENDED
                : now.isBefore(startsAt) ? SilenceState.SCHEDULED : SilenceState.ACTIVE;
        return new Silence(id, rule, caller, target, state, startsAt, endsAt, author, createdAt, remark, endedBy);
    }
}
