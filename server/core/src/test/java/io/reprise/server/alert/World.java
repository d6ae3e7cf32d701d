package io.reprise.server.alert;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.decision.Reason;
import io.reprise.server.policy.Fleet;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.Source;
import io.reprise.server.traffic.Report;
import io.reprise.server.traffic.RouteId;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Routes whose calls arrive at random, the alerting that watches them, and what a store would hold. */
final class World {
    final Fleet policies = new Fleet().apply("""
            receivers:
              oncall: {type: webhook, url: "https://oncall.example/hook"}
              tickets: {type: webhook, url: "https://tickets.example/hook"}
            alerts: {retry-spike: {receivers: [oncall]}}
            """);
    final Map<Long, Alert> alerts = new TreeMap<>();
    final Map<Long, Update> incidents = new TreeMap<>();
    final Map<String, FleetState.Agents> agents = new HashMap<>();
    final Map<String, String> braked = new HashMap<>();
    List<Mute> silences = List.of();
    Instant now = Fleet.START;
    Alerting alerting;

    private final Map<RouteId, Route> routes = new LinkedHashMap<>();
    private final Random random;
    private long ticks;

    World(int seed) {
        random = new Random(seed);
        restart();
    }

    World() {
        this(1);
    }

    /** Applies a file as a revision. */
    void apply(String file) {
        var changes = policies.propose(file).changes();
        Revision revision = new Revision(policies.catalog.revision() + 1, "editor", now, "", Source.FILE);
        policies.apply(file);
        changes.forEach(change -> policies.catalog = policies.catalog.changedIn(change.id(), revision));
    }

    Route route(String caller, String target) {
        return routes.computeIfAbsent(new RouteId(caller, target), id -> new Route(random.nextInt(4)));
    }

    void heal() {
        routes.values().forEach(route -> route.failing(0));
    }

    void restart() {
        List<Remembered.Open> open = incidents.values().stream()
                .filter(last -> last.incident().state().isOpen())
                .map(last -> new Remembered.Open(
                        last.incident(),
                        last.version(),
                        alerts.values().stream()
                                .filter(alert ->
                                        alert.incident() == last.incident().id())
                                .toList(),
                        last.pages()))
                .toList();
        Remembered stored = new Remembered(open, highest(incidents), highest(alerts));
        alerting = new Alerting(policies.catalog, policies, id -> routes.get(id).reported, stored, now);
    }

    Incident onlyIncident() {
        assertThat(incidents).hasSize(1);
        return incidents.values().iterator().next().incident();
    }

    List<AlertState> statesOf(String rule) {
        return alerts.values().stream()
                .filter(alert -> alert.rule().equals(rule))
                .map(Alert::state)
                .toList();
    }

    /** Returns what receivers were sent, such as "oncall firing stock" or "oncall resolved stock". */
    List<String> run(double seconds) {
        List<String> sent = new ArrayList<>();
        for (int tick = 0; tick < seconds * 4; tick++) {
            now = now.plus(Alerting.TICK);
            ticks++;
            routes.forEach(this::advance);
            if (ticks % 4 == 0) {
                alerting.look(new FleetState(agents, braked, target -> true), now);
            }
            for (Update update : alerting.evaluate(policies.catalog, silences, now)) {
                store(update);
                String state = update.incident().state().isOpen()
                        ? "released"
                        : update.incident().state().name().toLowerCase(Locale.ROOT);
                update.toResolve().forEach(page -> sent.add(page.receiver() + " " + state + " " + page.failing()));
                update.toFire().forEach(page -> sent.add(page.receiver() + " firing " + page.failing()));
            }
        }
        return sent;
    }

    private void store(Update update) {
        long id = update.incident().id();
        incidents.put(id, update);
        update.absorbed().forEach(incidents::remove);
        alerts.replaceAll((key, alert) -> update.absorbed().contains(alert.incident()) ? alert.in(id) : alert);
        update.alerts().forEach(alert -> alerts.put(alert.id(), alert));
    }

    private void advance(RouteId id, Route route) {
        for (double at = gap(route); at < 0.25; at += gap(route)) {
            route.call(random);
        }
        if (ticks % 4 == route.phase && route.unreported.get(Counter.CALLS) > 0) {
            List<Sample> samples = List.of(new Sample(id.target(), "", route.unreported));
            route.reported = route.unreported;
            route.unreported = new Counts();
            alerting.record(new Report(id.caller(), "a", ticks, now, Duration.ZERO, samples));
        }
    }

    private double gap(Route route) {
        return random.nextExponential() / route.rate;
    }

    private static long highest(Map<Long, ?> byId) {
        return byId.keySet().stream().max(Long::compare).orElse(0L);
    }

    static final class Route {
        private final int phase;
        private double rate = 50;
        private double failing;
        private int retries = 2;
        private Reason ending = Reason.RETRIES_USED_UP;
        private String cause = "503";
        private Counts reported = new Counts();
        Counts unreported = new Counts();

        private Route(int phase) {
            this.phase = phase;
        }

        Route rate(double callsASecond) {
            rate = callsASecond;
            return this;
        }

        Route failing(double share) {
            failing = share;
            return this;
        }

        Route retries(int count) {
            retries = count;
            return this;
        }

        /** Failed calls end at once, for this reason. */
        Route ending(Reason reason, String failedWith) {
            ending = reason;
            cause = failedWith;
            return retries(0);
        }

        private void call(Random random) {
            unreported.add(Counter.CALLS, 1).add(Counter.ATTEMPTS, 1);
            for (int made = 0; random.nextDouble() < failing; made++) {
                unreported.addCause(cause, 1);
                if (made == retries) {
                    unreported.add(ending, 1);
                    return;
                }
                unreported.add(Counter.RETRIES, 1).add(Counter.ATTEMPTS, 1);
            }
        }
    }
}
