package io.reprise.bench.scale;

import io.reprise.bench.Figures;
import io.reprise.bench.Installation;
import io.reprise.bench.telemetry.Estate;
import io.reprise.bench.telemetry.Retention;
import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.Traffic;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** {@code ./bench reads}: the REST API's answers, and one route's edit, in a busy fleet with all the history that is kept. */
public final class Reads {
    private static final int WARM_UP_ROUNDS = 30;
    private static final int ROUNDS = 100;

    /** Only these have all their seconds, which a running server would take 15 minutes to gather. */
    private static final int SERVICES_WITH_SECONDS = 10;

    private static final String ROUTE = "caller={caller}&target={target}";
    private static final String CHART_IN_SECONDS = "traffic?" + ROUTE + "&seconds=900&step=5";
    private static final String EDIT = "edit one route";
    private static final List<String> REQUESTS = List.of(
            CHART_IN_SECONDS,
            "traffic?" + ROUTE + "&seconds=3600",
            "traffic?" + ROUTE + "&seconds=172800",
            "traffic?" + ROUTE + "&seconds=2592000",
            "route?" + ROUTE,
            "explain?" + ROUTE,
            "services/{caller}",
            "services/{target}",
            "policies/services/{caller}",
            "policies/services",
            "names?search={caller}",
            "map",
            "agents/search",
            "lint",
            "incidents",
            "revisions",
            EDIT);

    private Reads() {}

    public record Row(int routes, double fileMegabytes, Map<String, Times> requests) {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Options options = Options.of(args, "reads [ROUTES...]", 1_000, 10_000);
        List<Row> rows = new ArrayList<>();
        for (int routes : options.sizes()) {
            rows.add(run(routes));
        }
        if (options.json()) {
            Figures.printJson(rows);
            return;
        }
        for (Row row : rows) {
            System.out.printf(
                    "%-58s  median     p99%n", "%d routes, %.0f MB; in ms".formatted(row.routes, row.fileMegabytes));
            row.requests.forEach((request, times) -> System.out.printf("  %-56s %s%n", request, times));
        }
    }

    private static Row run(int routes) throws IOException, InterruptedException {
        int services = routes / Estate.ROUTES_EACH;
        try (Subject subject = new Subject(services);
                Crowd crowd = new Crowd(new Crowd.Shape(services, 1, Estate.ROUTES_EACH))) {
            Installation installation = subject.installation;
            System.err.println("Filling 30 days of " + routes + " routes");
            installation.server().close();
            double megabytes = Retention.fill(routes, installation.directory().resolve("data"));
            installation.restart();
            subject.connect(crowd);
            crowd.sendBacklog(SERVICES_WITH_SECONDS, Duration.ofSeconds(Traffic.KEPT_SECONDS));
            Map<String, Times> times = measure(subject, services);
            crowd.requireConnected();
            return new Row(routes, megabytes, times);
        }
    }

    /** The requests take turns, each time for another route, so that no cache holds the answer. */
    private static Map<String, Times> measure(Subject subject, int services) throws IOException, InterruptedException {
        SplittableRandom random = new SplittableRandom(1);
        Map<String, List<Double>> millis = new LinkedHashMap<>();
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
            for (String request : REQUESTS) {
                RouteId route = Estate.route(
                        random.nextInt(request.equals(CHART_IN_SECONDS) ? SERVICES_WITH_SECONDS : services),
                        random.nextInt(Estate.ROUTES_EACH));
                long began = System.nanoTime();
                if (request.equals(EDIT)) {
                    subject.installation
                            .api()
                            .apply("services: {%s: {calls: {%s: {backoff: {base: %dms}}}}}"
                                    .formatted(route.caller(), route.target(), 100 + round));
                } else {
                    subject.get("/api/v1/"
                            + request.replace("{caller}", route.caller()).replace("{target}", route.target()));
                }
                if (round >= 0) {
                    millis.computeIfAbsent(request, first -> new ArrayList<>()).add(Times.millisSince(began));
                }
            }
        }
        Map<String, Times> times = new LinkedHashMap<>();
        millis.forEach((request, each) -> times.put(request, Times.of(each)));
        return times;
    }
}
