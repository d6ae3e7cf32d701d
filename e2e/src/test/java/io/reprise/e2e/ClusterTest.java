package io.reprise.e2e;

import static io.reprise.e2e.Packaged.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import io.reprise.Reprise;
import io.reprise.call.RetryEvent;
import io.reprise.decision.Reason;
import io.reprise.fixtures.postgres.Database;
import io.reprise.fixtures.postgres.Postgres;
import io.reprise.launcher.Api;
import io.reprise.launcher.LocalServer;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** One cluster's life, in order: two nodes start together, a third joins, and they go one way after another. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(OrderAnnotation.class)
class ClusterTest {
    private static final String ADMIN = "the-admin-token-of-the-cluster";

    private final Database database = Postgres.shared().newDatabase();
    private final List<LocalServer> nodes = new CopyOnWriteArrayList<>();
    private final List<Reprise> agents = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ScheduledExecutorService callers = Executors.newSingleThreadScheduledExecutor();
    private final Instant began = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private final List<String> messageIds = new CopyOnWriteArrayList<>();
    private final Set<Integer> braked = ConcurrentHashMap.newKeySet();
    private final List<String> log = new CopyOnWriteArrayList<>();
    private HttpServer hook;
    private Path disk;
    private Reprise mover;

    @BeforeAll
    void startTwoAtOnce(@TempDir Path directory) throws Exception {
        disk = directory;
        Future<LocalServer> other = threads.submit(() -> start("b", ADMIN));
        start("a", ADMIN);
        other.get();
    }

    @AfterAll
    void stop() {
        callers.shutdownNow();
        threads.shutdownNow();
        agents.forEach(Reprise::close);
        nodes.forEach(node -> node.process().destroyForcibly());
        if (hook != null) {
            hook.stop(0);
        }
    }

    private LocalServer start(String name, String adminToken) throws Exception {
        Map<String, String> settings = new HashMap<>(database.serverSettings());
        settings.putAll(Map.of(
                "REPRISE_DATA_DIR",
                disk.resolve(name).toString(),
                "REPRISE_PORT",
                "0",
                "REPRISE_ADMIN_TOKEN",
                adminToken));
        LocalServer node = LocalServer.start(settings, line -> {
            System.out.println(name + " " + line);
            log.add(line);
        });
        nodes.add(node);
        return node;
    }

    private static Api api(LocalServer node) {
        return node.api(ADMIN);
    }

    /** An agent that knows only of the given nodes. */
    private Reprise agent(String service, String target, LocalServer... servers) throws Exception {
        int number = agents.size();
        Reprise agent = Reprise.builder()
                .service(service)
                .server(Stream.of(servers).map(node -> node.url().toString()).collect(Collectors.joining(",")))
                .token(api(nodes.get(0)).agentToken(service))
                .listener(event -> {
                    if (event instanceof RetryEvent.Failed failed && failed.reason() == Reason.BRAKE) {
                        braked.add(number);
                    }
                })
                .cacheDirectory(disk.resolve("cache" + number))
                .build();
        agents.add(agent);
        agent.target(target);
        assertThat(agent.awaitPolicies(PATIENCE)).as("%s", agent.status()).isTrue();
        return agent;
    }

    private static void eventually(ThrowingRunnable check) {
        await().atMost(PATIENCE).pollDelay(Duration.ZERO).untilAsserted(check);
    }

    private void onEveryNode(String path, Consumer<JsonNode> check) {
        for (LocalServer node : nodes) {
            eventually(() -> check.accept(api(node).get(path)));
        }
    }

    private LocalServer leader() {
        return await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .until(
                        () -> {
                            for (LocalServer node : nodes) {
                                if (api(node)
                                        .get("nodes")
                                        .valueStream()
                                        .anyMatch(each -> each.get("leader").asBoolean()
                                                && each.get("answering").asBoolean())) {
                                    return node;
                                }
                            }
                            return null;
                        },
                        node -> node != null);
    }

    private LocalServer follower() {
        LocalServer leader = leader();
        return nodes.stream().filter(node -> !node.equals(leader)).findFirst().orElseThrow();
    }

    private static String metrics(LocalServer node) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(node.url().resolve("/q/metrics"))
                .header("Authorization", "Bearer " + ADMIN)
                .build();
        return HttpClient.newHttpClient().send(request, BodyHandlers.ofString()).body();
    }

    private double sumOverNodes(String metric) throws Exception {
        double sum = 0;
        for (LocalServer node : nodes) {
            sum += metrics(node)
                    .lines()
                    .filter(line -> line.startsWith(metric))
                    .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                    .sum();
        }
        return sum;
    }

    private static void call(Reprise agent, int times) {
        for (int i = 0; i < times; i++) {
            agent.target("shelf").call(() -> "ok");
        }
    }

    private static void fail(Reprise agent) {
        Future<?> unused =
                agent.target("stock").callAsync(() -> CompletableFuture.<String>failedFuture(new ConnectException()));
    }

    private void assertCallsEverywhere(int calls) {
        for (int seconds : List.of(300, 3600)) {
            onEveryNode(
                    "traffic?caller=counted&target=shelf&seconds=" + seconds,
                    chart -> assertThat(chart.at("/totals/calls").asInt()).isEqualTo(calls));
        }
    }

    private static void signal(LocalServer node, String signal) throws Exception {
        assertThat(Packaged.run(new ProcessBuilder(
                                "sh",
                                "-c",
                                "kill -" + signal + " " + node.process().pid()))
                        .exit())
                .isZero();
    }

    @Test
    @Order(1)
    void editsOnTwoNodesAtOnceAreAllKeptAndSeenAtOnceOnTheOther() throws Exception {
        List<Future<?>> writers = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            Api here = api(nodes.get(i));
            Api there = api(nodes.get(1 - i));
            String prefix = "edited-" + i + "-";
            writers.add(threads.submit(() -> {
                for (int n = 0; n < 15; n++) {
                    JsonNode revision = here.apply("services: {" + prefix + n + ": {layer: database}}")
                            .get("revision");
                    assertThat(there.get("policies/services/" + prefix + n)
                                    .get("revision")
                                    .asLong())
                            .isEqualTo(revision.asLong());
                }
                return null;
            }));
        }
        for (Future<?> writer : writers) {
            writer.get();
        }
        assertThat(database.number("select count(*) from revision")).isEqualTo(30);

        JsonNode entry = new ObjectMapper().readTree("{\"defaults\": {\"retries\": 1}}");
        api(nodes.get(0)).put("policies/services/contested?revision=0", entry);
        assertThatThrownBy(() -> api(nodes.get(1))
                        .put("policies/services/contested?revision=0", new ObjectMapper().createObjectNode()))
                .hasMessageContaining("stale-entry");
    }

    @Test
    @Order(2)
    void aTokenRevokedOnOneNodeEndsOnTheOtherAndNoRestoreBringsItBack() throws Exception {
        LocalServer here = follower();
        LocalServer there = leader();
        JsonNode viewer = api(here).post("tokens", Map.of("name", "leaked", "role", "viewer"));
        Api leaked = there.api(viewer.get("secret").asText());
        leaked.get("session");
        try (Reprise agent = agent("revoked", "stock", there)) {
            byte[] backup = exchange(there, "backup", new byte[0]);
            for (JsonNode token : api(here).get("tokens")) {
                if (!token.get("builtIn").asBoolean()) {
                    api(here).delete("tokens/" + token.get("id").asText());
                }
            }
            assertThatThrownBy(() -> leaked.get("session")).hasMessageContaining("401");
            eventually(() -> assertThat(agent.status().problem()).contains("revoked"));

            exchange(here, "restore?overwrite=true", backup);
        }

        assertThatThrownBy(() -> leaked.get("session")).hasMessageContaining("401");
        assertThat(api(there).get("tokens")).hasSize(1);
        eventually(() ->
                assertThat(database.number("select term from live_leader")).isNotZero());
    }

    @Test
    @Order(3)
    void policiesPausesAndCanariesReachAgentsOnAnotherNodeEvenUnannounced() throws Exception {
        Api api = api(follower());
        api.apply("services: {tried: {calls: {stock: {retries: 2, backoff: {base: 1ms}}}}}");
        try (Peer failing = new Peer(503)) {
            Reprise far = agent("tried", "stock", leader());
            Reprise near = agent("tried", "stock", follower());
            eventually(() -> assertThat(api.get("agents?service=tried")).hasSize(2));

            JsonNode canary =
                    api.post("canaries", "application/yaml", "services: {tried: {calls: {stock: {retries: 1}}}}");
            String path = "canaries/" + canary.get("id");
            onEveryNode(
                    path, seen -> assertThat(seen.at("/agents/holding").asInt()).isEqualTo(1));
            long promoted = api(leader())
                    .post(path + "/promote", Map.of())
                    .get("revision")
                    .asLong();
            assertThatThrownBy(() -> api.post(path + "/rollback", Map.of())).hasMessageContaining("canary-ended");
            onEveryNode(
                    "agents?service=tried",
                    all -> assertThat(all).allMatch(each -> each.get("revision").asLong() == promoted));
            assertThat(failing.attempts(near.target("stock"))).isEqualTo(2);

            api.post("pauses", Map.of("caller", "tried", "duration", "1h", "reason", "a drill"));
            assertThat(api(leader())
                            .get("route?caller=tried&target=stock")
                            .get("retries")
                            .asInt())
                    .isZero();

            // As a save whose notification was lost. No request is made, since each would catch its node up.
            database.execute("""
                    insert into revision select max(id) + 1, 'unheard', now(), '', 'EDIT' from revision;
                    insert into revision_entry (revision, kind, name, action, body)
                        select max(id), 'SERVICE', 'tried', 'UPDATED', '{"defaults": {"retries": 0}}' from revision;
                    update live_topic set version = version + 1 where name = 'POLICIES'""");
            eventually(() -> assertThat(far.status().revision()).isGreaterThan(promoted));
        }
    }

    @Test
    @Order(4)
    void aNodeThatStartsLateShowsWhatTheOthersDoAndMetricsCountItOnce() throws Exception {
        call(agent("counted", "shelf", leader()), 7);
        call(agent("counted", "shelf", follower()), 5);
        assertCallsEverywhere(12);

        // With no token of its own it must not replace the cluster's.
        start("c", "");

        assertThat(disk.resolve("c/admin-token")).doesNotExist();
        onEveryNode(
                "nodes",
                all -> assertThat(all)
                        .hasSize(3)
                        .filteredOn(each -> each.get("leader").asBoolean())
                        .hasSize(1));
        onEveryNode("agents?service=counted", all -> assertThat(all).hasSize(2));
        onEveryNode(
                "services/counted",
                seen -> assertThat(seen.at("/service/discovered").asBoolean()).isTrue());
        assertCallsEverywhere(12);
        String chart = "traffic?caller=counted&target=shelf&from=" + began + "&to="
                + Instant.now().minusSeconds(2).truncatedTo(ChronoUnit.SECONDS);
        onEveryNode(chart, seen -> assertThat(seen.get("stepSeconds").asInt()).isEqualTo(1));
        eventually(() -> assertThat(api(nodes.get(2)).get(chart))
                .isEqualTo(api(nodes.get(0)).get(chart)));
        eventually(() -> assertThat(sumOverNodes("reprise_calls_total{caller=\"counted\""))
                .isEqualTo(12));
        assertThat(sumOverNodes("reprise_agents_connected")).isEqualTo(4);
        assertThat(sumOverNodes("reprise_nodes")).isEqualTo(3);
        assertThat(log).noneMatch(line -> line.contains(" ERROR "));
    }

    @Test
    @Order(5)
    void aLeaderKilledBetweenFiringAndDeliveryIsFollowedByOneThatDeliversTheSameMessage() throws Exception {
        LocalServer doomed = leader();
        hook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        hook.createContext("/", exchange -> {
            messageIds.add(exchange.getRequestHeaders().getFirst("webhook-id"));
            nodes.remove(doomed);
            doomed.process().destroyForcibly().onExit().join();
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        hook.start();
        api(doomed).apply("""
                receivers: {oncall: {url: "http://127.0.0.1:%d", secret: "whsec_c2VjcmV0LW9mLXRoZS1jbHVzdGVyLXRlc3Q="}}
                alerts: {retry-spike: {receivers: [oncall]}}
                """.formatted(hook.getAddress().getPort()));
        // An agent picks among its nodes at random.
        LocalServer refuge = follower();
        while (mover == null) {
            int before = api(doomed).get("agents?service=counted").size();
            int here = connectedTo(doomed);
            Reprise candidate = agent("counted", "shelf", doomed, refuge);
            if (connectedTo(doomed) > here) {
                mover = candidate;
            } else {
                candidate.close();
                onEveryNode("agents?service=counted", all -> assertThat(all).hasSize(before));
            }
        }
        call(mover, 3);
        assertCallsEverywhere(15);

        Reprise cart = agent("cart", "stock", nodes.get(2));
        Future<?> unused = callers.scheduleAtFixedRate(() -> fail(cart), 0, 10, TimeUnit.MILLISECONDS);
        eventually(() -> assertThat(doomed.process().isAlive()).isFalse());
        call(mover, 4);

        onEveryNode("notifications?state=delivered", all -> assertThat(all).hasSize(1));
        assertThat(messageIds).hasSize(2).containsOnly(messageIds.get(0)).doesNotContainNull();
        assertCallsEverywhere(19);
        onEveryNode("nodes", all -> assertThat(all).hasSize(2));
        // The one that moved, and the one that was on the other node all along.
        onEveryNode("agents?service=counted", all -> assertThat(all).hasSize(2));
    }

    private static int connectedTo(LocalServer node) throws Exception {
        return api(node)
                .get("nodes")
                .valueStream()
                .filter(each -> each.get("answering").asBoolean())
                .mapToInt(each -> each.get("agents").asInt())
                .sum();
    }

    @Test
    @Order(6)
    void leasesReachAgentsOnEveryNode() throws Exception {
        onEveryNode(
                "brakes",
                all -> assertThat(all)
                        .anyMatch(each -> each.get("retriesStopped").asBoolean()));
        for (LocalServer node : nodes) {
            Reprise agent = agent("cart", "stock", node);
            eventually(() -> {
                fail(agent);
                assertThat(braked).contains(agents.indexOf(agent));
            });
        }
    }

    @Test
    @Order(7)
    void aLeaderThatHangsIsReplacedAndWakesAsAFollower() throws Exception {
        LocalServer hung = leader();
        signal(hung, "STOP");
        nodes.remove(hung);
        try {
            assertThat(api(leader())
                            .apply("services: {meanwhile: {layer: database}}")
                            .get("revision")
                            .asLong())
                    .isPositive();
        } finally {
            signal(hung, "CONT");
            nodes.add(hung);
        }

        assertThat(api(hung)
                        .get("policies/services/meanwhile")
                        .at("/entry/layer")
                        .asText())
                .isEqualTo("database");
        onEveryNode("nodes", all -> assertThat(all).hasSize(2));
        eventually(() -> assertThat(sumOverNodes("reprise_leader")).isEqualTo(1));
        assertThat(follower()).isEqualTo(hung);
        assertOneOpenIncidentAndNoFurtherMessage();
    }

    private static byte[] exchange(LocalServer node, String path, byte[] body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(node.url().resolve("/api/v1/" + path))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Authorization", "Bearer " + ADMIN)
                .header("Content-Type", "application/gzip")
                .POST(BodyPublishers.ofByteArray(body))
                .build();
        HttpResponse<byte[]> response = HttpClient.newHttpClient().send(request, BodyHandlers.ofByteArray());
        assertThat(response.statusCode()).isEqualTo(200);
        return response.body();
    }

    @Test
    @Order(8)
    void aLeaderThatStopsSavesItsHistoryAndHandsOver() throws Exception {
        LocalServer leaving = leader();
        long lastBatch = database.number("select last_batch from live_feed");
        nodes.remove(leaving);
        leaving.close();

        assertThat(database.number("select saved_batch from live_leader")).isGreaterThan(lastBatch);
        assertThat(leader()).isEqualTo(nodes.get(0));
        onEveryNode("nodes", all -> assertThat(all).hasSize(1));
        assertCallsEverywhere(19);
        assertOneOpenIncidentAndNoFurtherMessage();

        assertThat(metrics(nodes.get(0)))
                .as("it has led before, and its counters must not step up")
                .containsPattern("reprise_calls_total\\{caller=\"counted\".*takeover=");

        database.execute("update live_batch set written_millis = written_millis - 16 * 60000 where id <= " + lastBatch);
        eventually(() ->
                assertThat(database.number("select min(id) from live_batch")).isEqualTo(lastBatch + 1));

        // A gap, as a node finds after being cut off for longer than batches are kept: it reads the saved history.
        database.execute("delete from live_batch; update live_feed set last_batch = last_batch + 1");
        String seconds = "traffic?caller=counted&target=shelf&seconds=300&step=1";
        onEveryNode(
                seconds, chart -> assertThat(chart.at("/totals/calls").asInt()).isZero());
        assertCallsEverywhere(19);
    }

    private void assertOneOpenIncidentAndNoFurtherMessage() throws Exception {
        onEveryNode(
                "incidents?service=stock",
                all -> assertThat(all)
                        .singleElement()
                        .matches(incident -> incident.get("state").asText().equals("firing")));
        assertThat(database.number("select count(*) from notification")).isEqualTo(1);
        assertThat(messageIds).hasSize(2);
    }
}
