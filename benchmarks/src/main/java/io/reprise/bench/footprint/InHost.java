package io.reprise.bench.footprint;

import static java.util.stream.Collectors.joining;

import io.reprise.bench.Figures;
import io.reprise.bench.Installation;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;

/** {@code ./bench agent}: what the packaged agent costs a fresh JVM that has no cache, against the packaged server. */
public final class InHost {
    private static final List<Integer> ROUTES = List.of(10, 100);
    private static final int ROUNDS = 5;

    private InHost() {}

    /** Medians over the rounds. Both times are from just before {@code Reprise.builder()}. */
    public record Row(
            int routes, long jarBytes, double buildMillis, double firstPolicyMillis, int idleThreads, long heapBytes) {}

    public static void main(String[] args) throws IOException, InterruptedException, URISyntaxException {
        boolean json = Figures.wantsJson(args, "agent");
        List<Row> rows = measure();
        if (json) {
            Figures.printJson(rows);
            return;
        }
        System.out.printf(
                "%6s %7s %9s %16s %13s %8s%n",
                "routes", "jar MB", "build ms", "first policy ms", "idle threads", "heap MB");
        for (Row row : rows) {
            System.out.printf(
                    "%6d %7.2f %9.1f %16.1f %13d %8.2f%n",
                    row.routes,
                    row.jarBytes / 1e6,
                    row.buildMillis,
                    row.firstPolicyMillis,
                    row.idleThreads,
                    row.heapBytes / 1e6);
        }
    }

    private static List<Row> measure() throws IOException, InterruptedException, URISyntaxException {
        Path jar = Path.of(System.getProperty("reprise.root", "."), "agent/bundle/target/reprise-agent.jar");
        long jarBytes = Files.size(jar);
        String classPath = jar + File.pathSeparator + jarOf(HostProbe.class);
        List<Row> rows = new ArrayList<>();
        try (Installation installation = new Installation()) {
            Map<Integer, Map<String, String>> settings = new HashMap<>();
            for (int routes : ROUTES) {
                settings.put(routes, service(installation, routes));
            }
            Probes.medians(ROUTES, ROUNDS, routes -> {
                        Map<String, String> own = new HashMap<>(settings.getOrDefault(routes, Map.of()));
                        own.put("REPRISE_CACHE_DIR", installation.directory() + "/" + UUID.randomUUID());
                        return Probes.jvm(classPath, HostProbe.class, own, "" + routes);
                    })
                    .forEach((routes, figures) -> rows.add(
                            new Row(routes, jarBytes, figures[0], figures[1], (int) figures[2], (long) figures[3])));
        }
        return rows;
    }

    /** Stores a service whose every route has a policy of its own, and returns its agents' environment. */
    private static Map<String, String> service(Installation installation, int routes)
            throws IOException, InterruptedException {
        String name = "orders-" + routes;
        String calls = IntStream.range(0, routes)
                .mapToObj(i -> "service-" + i + ": {retries: 1, backoff: {base: " + (i + 1) + "ms}}")
                .collect(joining(", "));
        installation.api().apply("services: {" + name + ": {calls: {" + calls + "}}}");
        return Map.of(
                "REPRISE_SERVICE", name,
                "REPRISE_URL", installation.server().url().toString(),
                "REPRISE_TOKEN", installation.api().agentToken(name));
    }

    private static Path jarOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
