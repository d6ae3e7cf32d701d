package io.reprise.server.alerts;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.reprise.server.policy.model.AlertRule;
import io.reprise.server.spike.AlertState;
import io.reprise.server.spike.SpikeChange;
import io.reprise.server.telemetry.RouteTraffic.FailureCause;
import io.reprise.server.traffic.RouteId;
import io.reprise.telemetry.Counter;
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
@Table(name = "alert")
class AlertRow extends PanacheEntityBase {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    String rule;
    String caller;
    String target;

    @Enumerated(EnumType.STRING)
    AlertState state;

    Instant startedAt;

    @Nullable
    Instant endedAt;

    long calls;
    long retriesWanted;
    double threshold;

    @Nullable
    String topCause;

    static AlertRow of(SpikeChange firing, double threshold) {
        AlertRow row = new AlertRow();
        row.rule = AlertRule.RETRY_SPIKE;
        row.caller = firing.route().caller();
        row.target = firing.route().target();
        row.state = firing.state();
        row.startedAt = firing.at();
        row.calls = firing.evidence().get(Counter.CALLS);
        row.retriesWanted = firing.evidence().retriesWanted();
        row.threshold = threshold;
        row.topCause = FailureCause.of(firing.evidence()).stream()
                .findFirst()
                .map(FailureCause::cause)
                .orElse(null);
        return row;
    }

    RouteId route() {
        return new RouteId(caller, target);
    }

    Alert toAlert() {
        return new Alert(
                id, rule, caller, target, state, startedAt, endedAt, calls, retriesWanted, threshold, topCause);
    }
}
