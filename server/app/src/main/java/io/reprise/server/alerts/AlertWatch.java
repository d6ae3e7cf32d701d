package io.reprise.server.alerts;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.policies.Policies;
import io.reprise.server.policy.model.AlertRule;
import io.reprise.server.policy.model.Words;
import io.reprise.server.spike.SpikeChange;
import io.reprise.server.spike.SpikeWatch;
import io.reprise.server.traffic.Traffic;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jboss.logging.Logger;

/** Evaluates the rule several times a second and stores what changes. */
@Singleton
class AlertWatch {
    private static final Logger LOG = Logger.getLogger(AlertWatch.class);
    private static final Duration HISTORY = Duration.ofDays(90);

    private final Policies policies;
    private final AlertStore store;
    private final SpikeWatch spikes;

    /** Kept while the database fails, so that no change is lost and none is stored out of order. */
    private List<SpikeChange> unsaved = List.of();

    AlertWatch(Policies policies, AlertStore store, Traffic traffic, Clock clock) {
        this.policies = policies;
        this.store = store;
        spikes = new SpikeWatch(traffic, clock, store.openStates());
    }

    void start(@Observes StartupEvent start, Loops loops, Clock clock, MeterRegistry metrics) {
        loops.every(Duration.ofMillis(250), Loop.WATCH, "Evaluating alerts", this::evaluate);
        loops.every(
                Duration.ofMinutes(10),
                Loop.HOUSEKEEPING,
                "Deleting old alerts",
                () -> store.forgetEndedBefore(clock.instant().minus(HISTORY)));
        Gauge.builder("reprise.alerts.open", () -> store.openStates().size())
                .description("Alerts that are firing or have no data")
                .register(metrics);
    }

    private void evaluate() {
        AlertRule.InForce rule = policies.catalog().alert(AlertRule.RETRY_SPIKE);
        if (unsaved.isEmpty()) {
            unsaved = spikes.evaluate(rule);
        }
        if (!unsaved.isEmpty()) {
            store.save(unsaved, rule);
            unsaved.forEach(change ->
                    LOG.infof("Alert %s on %s: %s", AlertRule.RETRY_SPIKE, change.route(), Words.of(change.state())));
            unsaved = List.of();
        }
    }
}
