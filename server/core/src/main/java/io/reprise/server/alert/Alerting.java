package io.reprise.server.alert;

import io.reprise.policy.Layer;
import io.reprise.server.history.History;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.RuleKind;
import io.reprise.server.policy.resolve.Resolver;
import io.reprise.server.traffic.Report;
import io.reprise.server.traffic.RouteId;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Function;

/**
 * Evaluates every rule and keeps the incidents. Give it each report as it arrives, {@link #look} at the fleet once a
 * second, and {@link #evaluate} every {@link #TICK}. Any thread may call it.
 */
public final class Alerting {
    public static final Duration TICK = Duration.ofMillis(250);

    /** How far back {@link #seed} reads, given that history rounds its sums to whole hours. */
    public static final Duration BASELINE_PERIOD = Baseline.MEMORY.plusHours(1);

    private static final int MOST_UNCOUNTED = 10_000;
    private static final long REVIEW_EVERY = 5_000;
    private static final long SWEEP_EVERY = 60_000;

    private final Declarations declarations;
    private final Function<RouteId, Counts> recentCounts;
    private final Routes routes = new Routes();
    private final FleetChecks fleetChecks = new FleetChecks();
    private final RecentChanges recentChanges = new RecentChanges();
    private final Map<String, Watch> watches = new LinkedHashMap<>();
    private final BlockingQueue<Report> uncounted = new ArrayBlockingQueue<>(MOST_UNCOUNTED);
    private final Incidents incidents;
    private Catalog catalog;
    private List<Mute> mutes = List.of();
    private long lastAlertId;
    private long reviewedAt;
    private long sweptAt;

    /** Those that were open at the start and that no rule covers any more. */
    private final List<Alert.Key> orphans = new ArrayList<>();

    /** @param recentCounts a route's last few seconds, for the causes of an alert that fires */
    public Alerting(
            Catalog catalog,
            Declarations declarations,
            Function<RouteId, Counts> recentCounts,
            Remembered stored,
            Instant now) {
        this.catalog = catalog;
        this.declarations = declarations;
        this.recentCounts = recentCounts;
        lastAlertId = stored.lastAlertId();
        incidents = new Incidents(stored, this::changesBefore);
        recentChanges.add(catalog);
        Rule.enabledIn(catalog).forEach((name, rule) -> watches.put(name, new Watch(rule, routes)));
        for (Alert alert : incidents.openAlerts()) {
            Watch watch = watches.get(alert.rule());
            if (watch != null
                    && watch.rule().kind() == alert.kind()
                    && watch.rule().scope().includes(alert.subject())) {
                watch.restore(alert, now.toEpochMilli());
            } else {
                orphans.add(alert.key());
            }
            if (alert.kind() == RuleKind.SERVICE_SILENT) {
                fleetChecks.heard(alert.failing(), alert.startedAt());
            }
        }
    }

    /**
     * Learns baselines, and which services to expect, from before the server started. Reports are not held up meanwhile.
     *
     * @param alerts those that were open at any time in the {@link #BASELINE_PERIOD}
     */
    public void seed(History history, List<Alert> alerts, Instant now) {
        Past past = Past.read(history, alerts, now);
        synchronized (this) {
            past.calm()
                    .forEach((route, calm) -> routes.get(route.caller(), route.target())
                            .baseline()
                            .seed(now.toEpochMilli(), calm.counts(), calm.minutes()));
            past.services().forEach(service -> fleetChecks.heard(service, now));
        }
    }

    /** The caller passes over reports that it has already counted. It waits for no evaluation unless many pile up. */
    public void record(Report report) {
        while (!uncounted.offer(report)) {
            countReports();
        }
    }

    private synchronized void countReports() {
        List<Report> reports = new ArrayList<>();
        uncounted.drainTo(reports);
        reports.forEach(this::count);
    }

    private void count(Report report) {
        long at = report.at().toEpochMilli();
        for (Sample sample : report.samples()) {
            Routes.Route route = routes.get(report.service(), sample.target());
            route.baseline().add(at, sample.counts());
            for (Watch watch : watches.values()) {
                if (watch.rule().kind().watchesTraffic()) {
                    watch.count(route, at, sample.counts());
                }
            }
        }
    }

    public synchronized void look(FleetState fleet, Instant now) {
        fleetChecks.check(watches.values(), fleet, catalog, now);
    }

    /**
     * Returns what has changed since the last time, which must be stored before the next.
     *
     * @param inForce the silences
     */
    public synchronized List<Update> evaluate(Catalog latest, List<Mute> inForce, Instant now) {
        long millis = now.toEpochMilli();
        boolean reviewAll = adopt(latest, now) || !inForce.equals(mutes) || millis - reviewedAt >= REVIEW_EVERY;
        mutes = inForce;
        reviewedAt = reviewAll ? millis : reviewedAt;
        orphans.forEach(key -> incidents.changed(key, AlertState.DISABLED, now));
        orphans.clear();

        countReports();
        for (Watch watch : watches.values()) {
            watch.evaluate(millis, transition -> apply(transition, now));
        }
        incidents.place(caller -> suspectRoutes(caller, millis), now);
        if (millis - sweptAt >= SWEEP_EVERY) {
            sweptAt = millis;
            routes.forgetIdle(millis);
            watches.values().forEach(watch -> watch.forgetIdle(millis));
        }
        return incidents.review(reviewAll, this::receiversOf, mutes, now);
    }

    /** Returns whether any rule has changed. */
    private boolean adopt(Catalog latest, Instant now) {
        if (latest.equals(catalog)) {
            return false;
        }
        Map<String, Entry> before = catalog.all(Kind.ALERT);
        catalog = latest;
        recentChanges.add(latest);
        if (before.equals(latest.all(Kind.ALERT))) {
            return false;
        }
        Map<String, Rule> rules = Rule.enabledIn(latest);
        watches.forEach((name, watch) -> watch.follow(rules.get(name), transition -> apply(transition, now)));
        watches.keySet().retainAll(rules.keySet());
        rules.forEach((name, rule) -> watches.putIfAbsent(name, new Watch(rule, routes)));
        return true;
    }

    private void apply(Transition transition, Instant now) {
        if (transition.state() == AlertState.FIRING && !incidents.knows(transition.key())) {
            incidents.fired(alertOf(transition, now), transition.reading().millis());
        } else {
            incidents.changed(transition.key(), transition.state(), now);
        }
    }

    private Alert alertOf(Transition fired, Instant now) {
        Subject subject = fired.subject();
        RuleKind kind = fired.rule().kind();
        RouteId route = kind.watchesTraffic() ? subject.route() : null;
        return new Alert(
                ++lastAlertId,
                0,
                fired.rule().name(),
                kind,
                subject.caller(),
                subject.target(),
                subject.waiver(),
                route != null && layerOf(route) == Layer.BACKGROUND ? route.caller() : subject.service(),
                AlertState.FIRING,
                now,
                null,
                Wording.summary(fired),
                Wording.evidence(fired),
                fired.baseline(),
                route == null ? List.of() : Cause.top(recentCounts.apply(route).causes()));
    }

    private Collection<Subject> suspectRoutes(String caller, long now) {
        return routes.from(caller).stream()
                .map(Routes.Route::subject)
                .filter(route -> watches.values().stream().anyMatch(watch -> watch.suspects(route, now)))
                .filter(route -> layerOf(new RouteId(caller, route.service())) != Layer.BACKGROUND)
                .toList();
    }

    private List<RecentChange> changesBefore(Alert alert) {
        RouteId route = alert.subject().route();
        return route == null || !alert.kind().signalsOutage()
                ? List.of()
                : recentChanges.of(route, layerOf(route), alert.startedAt());
    }

    private Layer layerOf(RouteId route) {
        return new Resolver(catalog, route.caller(), declarations)
                .resolve(route.target(), null)
                .ceiling()
                .layer();
    }

    private List<String> receiversOf(String rule) {
        Watch watch = watches.get(rule);
        return watch == null ? List.of() : watch.rule().receivers();
    }
}
