package io.reprise.server.alerts;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.reprise.server.alert.Alert;
import io.reprise.server.alert.AlertState;
import io.reprise.server.policy.model.RuleKind;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "alert")
class AlertRow extends PanacheEntityBase {
    @Id
    long id;

    long incidentId;
    String rule;

    @Enumerated(EnumType.STRING)
    RuleKind kind;

    @Nullable
    String caller;

    @Nullable
    String target;

    @Enumerated(EnumType.STRING)
    AlertState state;

    @Nullable
    Instant endedAt;

    String body;

    static AlertRow of(Alert alert, String body) {
        AlertRow row = new AlertRow();
        row.id = alert.id();
        row.incidentId = alert.incident();
        row.rule = alert.rule();
        row.kind = alert.kind();
        row.caller = alert.caller();
        row.target = alert.target();
        row.state = alert.state();
        row.endedAt = alert.endedAt();
        row.body = body;
        return row;
    }
}
