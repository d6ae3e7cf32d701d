package io.reprise.bench.quality;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reprise.server.alert.Alert;
import io.reprise.server.alert.Alerting;
import io.reprise.server.alert.FleetState;
import io.reprise.server.alert.Remembered;
import io.reprise.server.alert.Update;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.file.Document;
import io.reprise.server.traffic.Report;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;

/** Runs the server's built-in rules over a simulated fleet in virtual time, starting with no baselines. */
final class FleetDay {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
    private static final String POLICY = """
            receivers: {oncall: {type: webhook, url: "https://oncall.example/hook"}}
            alerts: {retry-spike: {receivers: [oncall]}}
            """;
    private static final FleetState.Agents WELL = new FleetState.Agents(1, 0, null);

    /** The last report of a spike arrives just after it, and an alert that this sets off is not false. */
    private static final int REPORTING_SECONDS = 5;

    private final long seed;
    private final int seconds;
    private final List<SimulatedRoute> routes = new ArrayList<>();
    private final Map<String, SimulatedRoute> byCaller = new HashMap<>();
    private final Set<Long> alertsSeen = new HashSet<>();
    private final Map<String, Double> secondsToPage = new HashMap<>();
    private final List<String> falseAlerts = new ArrayList<>();
    private int repeatedPages;

    /**
     * @param falseAlerts of any rule, outside any spike, each described
     * @param caught the spikes of which a receiver was told before they ended
     * @param repeatedPages notifications past a spike's first
     */
    record Score(
            long seed,
            int routes,
            int hours,
            int deploys,
            List<String> falseAlerts,
            int spikes,
            int caught,
            int repeatedPages,
            double medianSecondsToPage,
            double slowestSecondsToPage) {}

    FleetDay(long seed, int routeCount, int hours) {
        this.seed = seed;
        seconds = hours * 3_600;
        SplittableRandom random = new SplittableRandom(seed);
        for (int i = 0; i < routeCount; i++) {
            SimulatedRoute route =
                    new SimulatedRoute(i, 0.1 * Math.pow(10_000, i / (routeCount - 1.0)), seconds, random.split());
            routes.add(route);
            byCaller.put(route.caller, route);
        }
    }

    Score run() {
        Catalog catalog = new Proposal(
                        Catalog.EMPTY, Document.ofFile(POLICY.getBytes(UTF_8)).edits())
                .after();
        Alerting alerting = new Alerting(catalog, Declarations.NONE, route -> new Counts(), Remembered.NOTHING, START);
        int ticks = (int) Duration.ofSeconds(1).dividedBy(Alerting.TICK);
        Map<String, FleetState.Agents> running = new HashMap<>();
        for (int second = 0; second < seconds; second++) {
            Instant now = START.plusSeconds(second + 1L);
            for (SimulatedRoute route : routes) {
                running.compute(route.caller, route.isRunning(second) ? (name, was) -> WELL : (name, was) -> null);
            }
            alerting.look(new FleetState(running, Map.of(), target -> true), now);
            // A second is reported when it ends, or at one of the ticks that follow.
            for (int tick = 0; tick < ticks; tick++, now = now.plus(Alerting.TICK)) {
                for (int i = tick; i < routes.size(); i += ticks) {
                    report(alerting, routes.get(i), second, now);
                }
                for (Update update : alerting.evaluate(catalog, List.of(), now)) {
                    judge(update, Duration.between(START, now).toMillis() / 1000.0);
                }
            }
        }
        return score();
    }

    private static void report(Alerting alerting, SimulatedRoute route, int second, Instant now) {
        Counts counts = route.countsOf(second);
        if (counts != null) {
            List<Sample> samples = List.of(new Sample(route.target, "", counts));
            alerting.record(new Report(route.caller, "only", second + 1L, now, Duration.ZERO, samples));
        }
    }

    private void judge(Update update, double second) {
        for (Alert alert : update.alerts()) {
            if (alertsSeen.add(alert.id()) && routeOf(alert).spikeAt(second, REPORTING_SECONDS) == null) {
                falseAlerts.add(alert.startedAt() + " " + alert.summary() + ". " + alert.evidence());
            }
        }
        update.toFire().forEach(page -> {
            SimulatedRoute route = routeOf(page.alerts().get(0));
            SimulatedRoute.Spike spike = route.spikeAt(second, REPORTING_SECONDS);
            if (spike != null && secondsToPage.putIfAbsent(route.caller + spike, second - spike.start()) != null) {
                repeatedPages++;
            }
        });
    }

    private SimulatedRoute routeOf(Alert alert) {
        return Objects.requireNonNull(byCaller.get(alert.caller()));
    }

    private Score score() {
        double[] waits = secondsToPage.values().stream()
                .mapToDouble(Double::doubleValue)
                .filter(wait -> wait <= SimulatedRoute.SPIKE_SECONDS)
                .sorted()
                .toArray();
        return new Score(
                seed,
                routes.size(),
                seconds / 3_600,
                routes.stream().mapToInt(route -> route.deploys).sum(),
                falseAlerts,
                routes.stream().mapToInt(route -> route.spikes.size()).sum(),
                waits.length,
                repeatedPages,
                waits.length == 0 ? Double.NaN : waits[waits.length / 2],
                waits.length == 0 ? Double.NaN : waits[waits.length - 1]);
    }
}
