package io.reprise.bench;

import io.reprise.Reprise;
import io.reprise.fixtures.postgres.Postgres;
import io.reprise.launcher.Api;
import io.reprise.launcher.LocalServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** The packaged server and real agents, in a directory that is deleted with them. */
public final class Installation implements AutoCloseable {
    private final Path directory = Files.createTempDirectory("reprise-bench");
    private final Map<String, String> all;
    private LocalServer server;
    private final List<Reprise> agents = new ArrayList<>();

    public Installation() throws IOException, InterruptedException {
        this(Map.of());
    }

    /** @param settings more {@code REPRISE_*} variables */
    public Installation(Map<String, String> settings) throws IOException, InterruptedException {
        all = new HashMap<>(settings);
        all.putAll(Map.of("REPRISE_DATA_DIR", directory.resolve("data").toString(), "REPRISE_PORT", "0"));
        server = LocalServer.start(all, line -> {});
    }

    /** The settings for each node of a cluster on an empty PostgreSQL database. */
    public static Map<String, String> onNewDatabase() {
        Map<String, String> settings =
                new HashMap<>(Postgres.shared().newDatabase().serverSettings());
        settings.put("REPRISE_ADMIN_TOKEN", UUID.randomUUID().toString());
        return settings;
    }

    /** After its server has been closed. */
    public void restart() throws IOException, InterruptedException {
        server = LocalServer.start(all, line -> {});
    }

    public LocalServer server() {
        return server;
    }

    public Api api() {
        return server.api();
    }

    public Path directory() {
        return directory;
    }

    /** An agent with a stream of its own, and its policy for the target. */
    public Reprise agent(String service, String target) throws IOException, InterruptedException {
        Reprise agent = Reprise.builder()
                .service(service)
                .server(server.url())
                .token(server.api().agentToken(service))
                .cacheDirectory(directory.resolve("cache"))
                .build();
        agents.add(agent);
        agent.target(target);
        if (!agent.awaitPolicies(Duration.ofSeconds(30))) {
            throw new IOException("An agent got no policies: " + agent.status());
        }
        return agent;
    }

    @Override
    public void close() throws IOException {
        agents.forEach(Reprise::close);
        server.close();
        delete(directory);
    }

    public static void delete(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
