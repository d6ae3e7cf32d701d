package io.reprise.bench.plan;

import com.fasterxml.jackson.databind.JsonNode;
import io.reprise.bench.Figures;
import io.reprise.bench.Installation;
import io.reprise.launcher.Api;
import io.reprise.launcher.LocalServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** {@code ./bench plan}: how long a plan takes on the packaged server, through REST and through {@code ./reprise}. */
public final class PlanBench {
    private static final int RUNS = 5;
    private static final int CHANGES = 2;

    private PlanBench() {}

    /**
     * One file's plan. Times are in milliseconds.
     *
     * @param restFirst the first time that the server plans it
     * @param rest the median of the later times
     */
    public record Row(
            int services,
            int routes,
            String file,
            int routesChanged,
            int targetsListed,
            long restFirst,
            long rest,
            long cli) {}

    public static void main(String[] args) throws Exception {
        boolean json = Figures.wantsJson(args, "plan");
        List<Row> rows = new ArrayList<>();
        for (int services : List.of(100, 1_000)) {
            rows.addAll(run(services));
        }
        if (json) {
            Figures.printJson(rows);
            return;
        }
        System.out.printf(
                "%8s %7s %-22s %8s %8s %11s %8s %8s%n",
                "services", "routes", "file", "changed", "targets", "REST first", "REST", "CLI");
        for (Row row : rows) {
            System.out.printf(
                    "%8d %7d %-22s %8d %8d %8d ms %5d ms %5d ms%n",
                    row.services,
                    row.routes,
                    row.file,
                    row.routesChanged,
                    row.targetsListed,
                    row.restFirst,
                    row.rest,
                    row.cli);
        }
    }

    private static List<Row> run(int services) throws Exception {
        FleetFile fleet = new FleetFile(services);
        try (Installation installation = new Installation()) {
            LocalServer server = installation.server();
            server.api().apply(fleet.whole(1, 50));
            Map<String, String> files = new LinkedHashMap<>();
            files.put("one route", fleet.oneRoute(2));
            files.put("one template", fleet.template(2));
            files.put("whole fleet, unchanged", fleet.whole(1, 50));
            files.put("whole fleet, changed", fleet.whole(2, 80));
            List<Row> rows = new ArrayList<>();
            for (Map.Entry<String, String> file : files.entrySet()) {
                Path saved = Files.writeString(installation.directory().resolve("policy.yaml"), file.getValue());
                rows.add(measure(server, services, file.getKey(), saved));
            }
            return rows;
        }
    }

    private static Row measure(LocalServer server, int services, String name, Path file) throws Exception {
        Api api = server.api();
        String text = Files.readString(file);
        long start = System.nanoTime();
        JsonNode plan = api.plan(text);
        long first = millisSince(start);
        if (!plan.required("refusals").isEmpty()) {
            throw new IOException("The file is refused: " + plan.get("refusals"));
        }
        int status = plan.required("changed").asBoolean() ? CHANGES : 0;
        return new Row(
                services,
                services * FleetFile.ROUTES_A_SERVICE,
                name,
                plan.requiredAt("/totals/routes").asInt(),
                plan.requiredAt("/totals/loads").asInt(),
                first,
                median(() -> api.plan(text)),
                median(() -> cli(server, file, status)));
    }

    private static int cli(LocalServer server, Path file, int expected) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        System.getProperty("reprise.root") + "/reprise", "plan", file.toString())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().put("REPRISE_URL", server.url().toString());
        command.environment().put("REPRISE_TOKEN", server.adminToken());
        int status = command.start().waitFor();
        if (status != expected) {
            throw new IOException("reprise plan exited with " + status + ", not " + expected);
        }
        return status;
    }

    private static long median(Callable<?> work) throws Exception {
        long[] millis = new long[RUNS];
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            work.call();
            millis[run] = millisSince(start);
        }
        Arrays.sort(millis);
        return millis[RUNS / 2];
    }

    private static long millisSince(long start) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    }
}
