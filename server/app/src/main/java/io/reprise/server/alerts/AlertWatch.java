package io.reprise.server.alerts;

import static java.util.stream.Collectors.toMap;

import io.micrometer.core.instrument.Gauge;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.agents.ConnectedAgent;
import io.reprise.server.agents.Fleet;
import io.reprise.server.alert.Alert;
import io.reprise.server.alert.Alerting;
import io.reprise.server.alert.FleetState;
import io.reprise.server.alert.Incident;
import io.reprise.server.alert.Update;
import io.reprise.server.brake.BrakeState;
import io.reprise.server.brake.BrakeStatus;
import io.reprise.server.brakes.Verdicts;
import io.reprise.server.cluster.LeaderMeters;
import io.reprise.server.cluster.Leadership;
import io.reprise.server.cluster.Term;
import io.reprise.server.history.History;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.policies.Policies;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.model.Words;
import io.reprise.server.silences.Silences;
import io.reprise.server.time.RetentionClock;
import io.reprise.server.traffic.Report;
import io.reprise.server.traffic.Traffic;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** On the leader, runs the rules several times a second and stores what changes. */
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
    private final Declarations declarations;
    private final Traffic traffic;
    private final History history;
    private final AlertStore store;
    private final Leadership leadership;
    private volatile @Nullable Shift shift;

    AlertWatch(
            Policies policies,
            IncidentWriter writer,
            Silences silences,
            Declarations declarations,
            Traffic traffic,
            History history,
            AlertStore store,
            Leadership leadership,
            Clock clock) {
        this.policies = policies;
        this.writer = writer;
        this.silences = silences;
        this.declarations = declarations;
        this.traffic = traffic;
        this.history = history;
        this.store = store;
        this.leadership = leadership;
        this.clock = clock;
    }

    /** Once history has been read. */
    void start(
            @Observes @Priority(5000) StartupEvent start,
            Loops loops,
            Fleet fleet,
            Verdicts brake,
            RetentionClock retention,
            LeaderMeters metrics) {
        current();
        loops.every(Alerting.TICK, Loop.ALERTS, "Evaluating alerts", this::evaluate);
        loops.every(Duration.ofSeconds(1), Loop.ALERTS, "Checking the fleet for alerts", () -> {
            Shift current = current();
            if (current != null) {
                current.alerting.look(stateOf(fleet, brake), clock.instant());
            }
        });
        loops.every(
                Duration.ofMinutes(10),
                Loop.HOUSEKEEPING,
                "Deleting old incidents",
                leadership.only(
                        () -> writer.forgetEndedBefore(retention.instant().minus(KEPT))));
        metrics.add(Gauge.builder("reprise.alerts.open", store::countOpenAlerts)
                .description("Alerts that are firing or have no data"));
        metrics.add(Gauge.builder("reprise.incidents.open", store::countOpenIncidents)
                .description("Incidents that have an open alert"));
    }

    void record(@Observes Report report) {
        Shift current = shift;
        if (current != null) {
            current.alerting.record(report);
        }
    }

    /** A new term starts from the stored incidents, as a restarted server does: it neither resolves nor repeats them. */
    private @Nullable Shift current() {
        Term term = leadership.term();
        Shift last = shift;
        if (term == null) {
            shift = null;
        } else if (last == null || !last.term.equals(term)) {
            shift = new Shift(
                    term,
                    new Alerting(
                            policies.catalog(),
                            declarations,
                            route -> traffic.latest(
                                    route, RECENT, RECENT_CALLS, clock.instant().minus(RECENT_AT_MOST)),
                            writer.load(),
                            clock.instant()));
        }
        return shift;
    }

    private void evaluate() {
        Shift current = current();
        if (current == null) {
            return;
        }
        if (!current.seeded) {
            Instant now = clock.instant();
            List<Alert> recent = store.alertsOpenSince(now.minus(Alerting.BASELINE_PERIOD));
            // Alerts must not wait for history that cannot be read.
            current.seeded = true;
            current.alerting.seed(history, recent, now);
        }
        if (current.unsaved.isEmpty()) {
            current.unsaved = current.alerting.evaluate(policies.catalog(), silences.inForce(), clock.instant());
        }
        if (!current.unsaved.isEmpty()) {
            current.term.run(() -> writer.save(current.unsaved, clock.instant()));
            current.unsaved.forEach(AlertWatch::log);
            current.unsaved = List.of();
        }
    }

    private static void log(Update update) {
        Incident incident = update.incident();
        if (update.version() == 1 || !incident.state().isOpen()) {
            LOG.infof("Incident %d, %s: %s", incident.id(), Words.of(incident.state()), incident.summary());
        }
    }

    private static FleetState stateOf(Fleet fleet, Verdicts brake) {
        return new FleetState(
                fleet.inAnyOrder(null)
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

    /** What the alert loop holds for one term. */
    private static final class Shift {
        final Term term;
        final Alerting alerting;
        boolean seeded;

        /** Kept while the database fails, so that no change is lost and none is stored out of order. */
        List<Update> unsaved = List.of();

        Shift(Term term, Alerting alerting) {
            this.term = term;
            this.alerting = alerting;
        }
    }
}
