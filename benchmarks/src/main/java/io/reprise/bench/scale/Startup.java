package io.reprise.bench.scale;

import static io.reprise.bench.Figures.rank;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.reprise.bench.Figures;
import io.reprise.bench.Installation;
import io.reprise.bench.Processes;
import io.reprise.bench.telemetry.Estate;
import io.reprise.launcher.LocalServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** {@code ./bench startup}: how long the {@code reprise} script takes to start the server, and to run a command. */
public final class Startup {
    private static final int STARTS = 3;
    private static final int COMMANDS = 7;

    /** {@code REPRISE_SCRIPT} names another, such as an archive's. */
    private static final String SCRIPT =
            System.getenv().getOrDefault("REPRISE_SCRIPT", System.getProperty("reprise.root") + "/reprise");

    private Startup() {}

    /** The times are medians. */
    public record Row(int routes, Map<String, Double> millis) {}

    public static void main(String[] args) throws Exception {
        Options options = Options.of(args, "startup [ROUTES...]", 1_000, 10_000);
        List<Row> rows = new ArrayList<>();
        for (int routes : options.sizes()) {
            rows.add(run(routes));
        }
        if (options.json()) {
            Figures.printJson(rows);
            return;
        }
        for (Row row : rows) {
            System.out.println(row.routes + " routes");
            row.millis.forEach((what, millis) -> System.out.printf("  %-32s %6.0f ms%n", what, millis));
        }
    }

    private static Row run(int routes) throws Exception {
        Map<String, Double> millis = new LinkedHashMap<>();
        try (Subject subject = new Subject(routes / Estate.ROUTES_EACH)) {
            Installation installation = subject.installation;
            LocalServer server = installation.server();
            Map<String, String> access =
                    Map.of("REPRISE_URL", server.url().toString(), "REPRISE_TOKEN", server.adminToken());
            Path file = Files.writeString(installation.directory().resolve("policy.yaml"), Estate.template(1_000));
            millis.put("java -version", median(COMMANDS, () -> time(LocalServer.java(Map.of(), "-version"))));
            for (List<String> command : List.of(
                    List.of("explain", Estate.service(0), Estate.target(0, 0)),
                    List.of("history"),
                    List.of("apply", file.toString()))) {
                millis.put(command.get(0), median(COMMANDS, () -> time(reprise(access, command))));
            }
            server.close();
            Path directory = installation.directory();
            millis.put("serve, on these routes", median(STARTS, () -> serve(directory.resolve("data"))));
            millis.put(
                    "serve, on a new directory",
                    median(STARTS, () -> serve(Files.createTempDirectory(directory, "new"))));
        }
        return new Row(routes, millis);
    }

    private static ProcessBuilder reprise(Map<String, String> settings, List<String> arguments) {
        ProcessBuilder command = LocalServer.java(settings).command(SCRIPT);
        command.command().addAll(arguments);
        return command;
    }

    private static double time(ProcessBuilder command) throws IOException, InterruptedException {
        long began = System.nanoTime();
        Processes.run(command);
        return Times.millisSince(began);
    }

    private static double serve(Path data) throws IOException, InterruptedException {
        long began = System.nanoTime();
        Process server = reprise(Map.of("REPRISE_DATA_DIR", data.toString(), "REPRISE_PORT", "0"), List.of("serve"))
                .redirectErrorStream(true)
                .start();
        try {
            if (server.inputReader(UTF_8).lines().noneMatch(line -> line.contains("Reprise is ready"))) {
                throw new IOException("The server did not start.");
            }
            return Times.millisSince(began);
        } finally {
            server.destroy();
            server.waitFor();
        }
    }

    private static double median(int runs, Callable<Double> run) throws Exception {
        List<Double> millis = new ArrayList<>();
        while (millis.size() < runs) {
            millis.add(run.call());
        }
        return rank(millis, 0.5);
    }
}
