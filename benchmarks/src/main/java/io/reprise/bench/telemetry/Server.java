package io.reprise.bench.telemetry;

import static io.reprise.bench.telemetry.Estate.ROUTES_EACH;

import io.reprise.bench.Figures;
import io.reprise.bench.Installation;
import io.reprise.server.history.Archive;
import io.reprise.server.history.Axis;
import io.reprise.server.history.H2File;
import io.reprise.server.traffic.Report;
import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.Traffic;
import io.reprise.telemetry.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.h2.jdbcx.JdbcConnectionPool;

/** The server's own telemetry classes on an H2 file and a clock that the benchmark moves. Each service has ten routes. */
final class Server implements AutoCloseable {

    Instant now = Instant.EPOCH;
    final Traffic traffic = new Traffic(() -> now);
    final Archive archive;
    final int services;

    private final Path directory;
    private boolean temporary;
    private final JdbcConnectionPool database;
    private final Map<Integer, Agent> agents = new HashMap<>();

    /** On the database in a packaged server's data directory. */
    Server(int routes, Path directory, Instant start) {
        this.directory = directory;
        now = start;
        services = routes / ROUTES_EACH;
        database = open(directory);
        archive = new Archive(traffic, database, () -> now);
    }

    /** On a new database. */
    static Server temporary(int routes) throws IOException, SQLException {
        Path directory = Files.createTempDirectory("reprise-bench");
        JdbcConnectionPool database = open(directory);
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("runscript from 'classpath:/db/migration/V7__traffic.sql'");
        } finally {
            database.dispose();
        }
        Server server = new Server(routes, directory, Instant.parse("2030-01-01T00:00:10Z"));
        server.temporary = true;
        return server;
    }

    /** H2 leaves dead space alone for 45 s by the real clock: a save or two in a server, but hours here. */
    private static JdbcConnectionPool open(Path directory) {
        return JdbcConnectionPool.create(
                "jdbc:h2:file:" + directory.resolve("reprise") + H2File.SETTINGS + ";RETENTION_TIME=0", "", "");
    }

    /** The agent of this number in each service reports on all its routes. */
    void report(int number, Noise noise, Duration covering) {
        for (int service = 0; service < services; service++) {
            String name = Estate.service(service);
            Agent agent = agents.computeIfAbsent(number * services + service, first -> new Agent());
            List<Sample> samples = new ArrayList<>();
            for (int target = 0; target < ROUTES_EACH; target++) {
                samples.add(new Sample(Estate.target(service, target), "", noise.next(service * ROUTES_EACH + target)));
            }
            traffic.heard(name, now.minus(covering), now);
            traffic.record(new Report(name, agent.instance, ++agent.sequence, now, Duration.ZERO, samples));
        }
    }

    /** As often as a server would in this time. */
    void compactFor(Duration time) {
        for (long turn = time.dividedBy(Archive.SAVE_EVERY); turn > 0; turn--) {
            H2File.compact(database);
        }
    }

    double fileMegabytes() throws IOException {
        return Math.round(Files.size(directory.resolve("reprise.mv.db")) / 1e5) / 10.0;
    }

    /** The median time to read a chart's steps, each time for another route. */
    double chartMillis(Duration period) {
        SplittableRandom random = new SplittableRandom(1);
        Axis axis = Axis.of(now.minus(period), now, null, now, Instant.EPOCH);
        return medianMillis(101, run -> {
            RouteId route = Estate.route(random.nextInt(services), run % ROUTES_EACH);
            if (!archive.history()
                    .steps(route, null, axis.resolution(), axis.from(), axis.to())
                    .get(2)
                    .hasData()) {
                throw new IllegalStateException("The history of " + route + " does not go back " + period);
            }
        });
    }

    static double medianMillis(int runs, IntConsumer work) {
        double[] millis = IntStream.range(0, runs)
                .mapToDouble(run -> millis(() -> work.accept(run)))
                .sorted()
                .toArray();
        return millis[runs / 2];
    }

    static double millis(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return Math.round((System.nanoTime() - start) / 1e5) / 10.0;
    }

    static void print(Map<String, ?> figures, boolean json) throws IOException {
        if (json) {
            Figures.printJson(figures);
        } else {
            figures.forEach((name, value) -> System.out.printf("%-34s %s%n", name, value));
        }
    }

    @Override
    public void close() throws IOException {
        database.dispose();
        if (temporary) {
            Installation.delete(directory);
        }
    }

    private static final class Agent {
        final String instance = UUID.randomUUID().toString();
        long sequence;
    }
}
