package io.reprise.server.alerts;

import static java.util.stream.Collectors.toMap;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.agents.ConnectedAgent;
import io.reprise.server.agents.Fleet;
import io.reprise.server.alert.Alerting;
import io.reprise.server.alert.FleetState;
import io.reprise.server.alert.Incident;
import io.reprise.server.alert.Update;
import io.reprise.server.brake.Brake;
import io.reprise.server.brake.BrakeState;
import io.reprise.server.brake.BrakeStatus;
import io.reprise.server.history.History;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.policies.Policies;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.model.Words;
import io.reprise.server.silences.Silences;
import io.reprise.server.traffic.Report;
import io.reprise.server.traffic.Traffic;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jboss.logging.Logger;

/** Runs the rules several times a second and stores what changes. */
@Singleton
class AlertWatch {
    private static final Logger LOG = Logger.getLogger(AlertWatch.class);
    private static final Duration KEPT = Duration.ofDays(90);

    // Where an alert's top causes are read from.
    private static final Duration RECENT = Duration.ofSeconds(5);
    private static final int RECENT_CALLS = 100;
    private static final Duration RECENT_AT_MOST = Duration.ofMinutes(5);

    private final Policies policies;
    private final IncidentWriter writer;
    private final Silences silences;
    private final Clock clock;
    private final Alerting alerting;

    /** Kept while the database fails, so that no change is lost and none is stored out of order. */
    private List<Update> unsaved = List.of();

    AlertWatch(
            Policies policies,
            IncidentWriter writer,
            Silences silences,
            Declarations declarations,
            Traffic traffic,
            Clock clock) {
        this.policies = policies;
        this.writer = writer;
        this.silences = silences;
        this.clock = clock;
        alerting = new Alerting(
                policies.catalog(),
                declarations,
                route -> traffic.latest(
                        route, RECENT, RECENT_CALLS, clock.instant().minus(RECENT_AT_MOST)),
                writer.load(),
                clock.instant());
    }

    void start(
            @Observes StartupEvent start,
            Loops loops,
            AlertStore store,
            History history,
            Fleet fleet,
            Brake brake,
            MeterRegistry metrics) {
        Instant now = clock.instant();
        loops.soon(
                Loop.ALERTS,
                () -> alerting.seed(history, store.alertsOpenSince(now.minus(Alerting.BASELINE_PERIOD)), now));
        loops.every(Alerting.TICK, Loop.ALERTS, "Evaluating alerts", this::evaluate);
        loops.every(
                Duration.ofSeconds(1),
                Loop.ALERTS,
                "Checking the fleet for alerts",
                () -> alerting.look(stateOf(fleet, brake), clock.instant()));
        loops.every(
                Duration.ofMinutes(10),
                Loop.HOUSEKEEPING,
                "Deleting old incidents",
                () -> writer.forgetEndedBefore(clock.instant().minus(KEPT)));
        Gauge.builder("reprise.alerts.open", store::countOpenAlerts)
                .description("Alerts that are firing or have no data")
                .register(metrics);
        Gauge.builder("reprise.incidents.open", store::countOpenIncidents)
                .description("Incidents that have an open alert")
                .register(metrics);
    }

    void record(@Observes Report report) {
        alerting.record(report);
    }

    private void evaluate() {
        if (unsaved.isEmpty()) {
            unsaved = alerting.evaluate(policies.catalog(), silences.inForce(), clock.instant());
        }
        if (!unsaved.isEmpty()) {
            writer.save(unsaved, clock.instant());
            unsaved.forEach(AlertWatch::log);
            unsaved = List.of();
        }
    }

    private static void log(Update update) {
        Incident incident = update.incident();
        if (update.version() == 1 || !incident.state().isOpen()) {
            LOG.infof("Incident %d, %s: %s", incident.id(), Words.of(incident.state()), incident.summary());
        }
    }

    private static FleetState stateOf(Fleet fleet, Brake brake) {
        return new FleetState(
                fleet.connected(null).stream()
                        .collect(toMap(ConnectedAgent::service, AlertWatch::count, FleetState.Agents::plus)),
                brake.verdicts().stream()
                        .filter(verdict -> verdict.retriesStopped() || verdict.state() == BrakeState.OVERLOADED)
                        .collect(toMap(BrakeStatus::target, BrakeStatus::summary, (worst, other) -> worst)),
                target -> !brake.statusOf(target).isEmpty());
    }

    private static FleetState.Agents count(ConnectedAgent agent) {
        ConnectedAgent.Rejection rejection = agent.rejection();
        return new FleetState.Agents(1, agent.current() ? 0 : 1, rejection == null ? null : rejection.cause());
    }
}
