package io.reprise.bench.faults;

import com.fasterxml.jackson.databind.JsonNode;
import io.reprise.Reprise;
import io.reprise.bench.Installation;
import io.reprise.fixtures.postgres.Database;
import io.reprise.fixtures.postgres.Postgres;
import io.reprise.launcher.Api;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An installation under load: one node on H2, or three on PostgreSQL. A scenario leaves it whole for the next. */
final class Rig implements AutoCloseable {
    static final String SERVICE = "orders";

    private static final int AGENTS = 12;

    final Path directory = Files.createTempDirectory("reprise-faults");
    final String adminToken = UUID.randomUUID().toString();
    final List<Node> nodes = new ArrayList<>();
    final Application application = new Application();
    final Pager pager = new Pager();
    private final List<Reprise> agents = new ArrayList<>();
    private final @Nullable Backend backend;
    String agentToken = "";
    private int retries = 2;

    /** PostgreSQL, which the nodes reach through a relay. */
    record Backend(Postgres postgres, Database database, Relay network) {}

    Rig(Engine engine) throws IOException {
        if (engine == Engine.POSTGRESQL) {
            Postgres postgres = Postgres.start();
            Database database = postgres.newDatabase();
            backend = new Backend(postgres, database, new Relay(database.port()));
        } else {
            backend = null;
        }
    }

    void start() throws Exception {
        Map<String, String> settings = new HashMap<>(Map.of("REPRISE_ADMIN_TOKEN", adminToken));
        if (backend != null) {
            settings.putAll(backend.database().through(backend.network().port()).serverSettings());
        }
        while (nodes.size() < (backend == null ? 1 : 3)) {
            nodes.add(new Node(directory.resolve("node-" + nodes.size()), settings));
        }
        api().apply("{receivers: {pager: {url: '%s'}}, alerts: {retry-spike: {receivers: [pager]}}}"
                .formatted(pager.url()));
        agentToken = api().agentToken(SERVICE);
        while (agents.size() < AGENTS) {
            agents.add(agent(urls(), directory.resolve("cache")));
        }
        requireCurrent();
        agents.forEach(application::add);
    }

    boolean isEmbedded() {
        return backend == null;
    }

    Backend backend() {
        return Objects.requireNonNull(backend);
    }

    Node node() {
        return nodes.get(0);
    }

    Api api() {
        return node().api();
    }

    List<Reprise> agents() {
        return List.copyOf(agents);
    }

    String urls() {
        return nodes.stream().map(node -> node.url().toString()).collect(Collectors.joining(","));
    }

    /** Another agent of the service, for the caller to close. */
    Reprise agent(String urls, Path cache) {
        return agent(urls, agentToken, cache);
    }

    static Reprise agent(String urls, String token, Path cache) {
        Reprise agent = Reprise.builder()
                .service(SERVICE)
                .server(urls)
                .token(token)
                .cacheDirectory(cache)
                .build();
        agent.target(Application.TARGET);
        return agent;
    }

    /** The service's policy as it was saved: in which revision, and how many attempts it allows. */
    record Saved(long revision, int attempts) {}

    /** Switches the service between one retry and two. */
    Saved change(Node through) throws IOException, InterruptedException {
        int next = 3 - retries;
        JsonNode saved = through.api()
                .apply("services: {%s: {calls: {%s: {retries: %s, retryWindow: %sms, backoff: {base: 1ms}}}}}"
                        .formatted(
                                SERVICE, Application.TARGET, next, 60_000 + System.nanoTime() / 1_000_000 % 500_000));
        retries = next;
        return new Saved(saved.required("revision").asLong(), next + 1);
    }

    /** Returns how many seconds it took. */
    static double awaitHeld(Saved saved, List<Reprise> holders) throws Exception {
        return awaitHeld(saved.revision(), holders);
    }

    static double awaitHeld(long revision, List<Reprise> holders) throws Exception {
        return Waits.until(
                "every agent holds revision " + revision,
                () -> holders.stream().allMatch(agent -> agent.status().revision() == revision));
    }

    /** For a whole second, since a node drops its connections once it notices that one was lost. */
    void awaitDatabase() throws Exception {
        Waits.until("every node has its database", () -> {
            for (int look = 0; look < 4; look++) {
                for (Node node : nodes) {
                    node.api().get("audit?limit=1");
                }
                Thread.sleep(250);
            }
            return true;
        });
    }

    /** Changes the policy, and waits until every agent has it. */
    Saved requireCurrent() throws Exception {
        Waits.until(
                "every agent is connected",
                () -> agents.stream().allMatch(agent -> agent.status().connected()));
        Saved saved = change(node());
        awaitHeld(saved, agents);
        return saved;
    }

    /** By a failing call through one agent. It is repeated, since the budget may refuse a retry. */
    void awaitEnforced(Saved saved) throws Exception {
        Waits.until(
                "an agent makes " + saved.attempts() + " attempts",
                () -> Application.attempts(agents.get(0)) == saved.attempts());
    }

    @Override
    public void close() throws IOException {
        application.close();
        agents.forEach(Reprise::close);
        nodes.parallelStream().forEach(Node::close);
        pager.close();
        if (backend != null) {
            backend.network().close();
            backend.postgres().close();
        }
        Installation.delete(directory);
    }
}
