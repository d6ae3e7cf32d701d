package io.reprise.e2e;

import static io.reprise.e2e.Packaged.PATIENCE;
import static io.reprise.e2e.Packaged.cli;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.okhttp.OkHttpChannelBuilder;
import io.reprise.Reprise;
import io.reprise.Retrier;
import io.reprise.call.RetryEvent;
import io.reprise.decision.Reason;
import io.reprise.e2e.Packaged.Finished;
import io.reprise.launcher.LocalServer;
import io.reprise.policy.Layer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged server, CLI and agent together, with attempts counted at a socket. */
class WholeLoopTest {
    @TempDir
    static Path disk;

    private static LocalServer server;
    private static Peer failing;

    @BeforeAll
    static void start() throws Exception {
        server = Packaged.server(disk.resolve("data"), 0);
        failing = new Peer(503);
        Finished applied = apply("""
                services:
                  edge: {layer: gateway}
                  orders-db: {layer: database}
                  payments: {asTarget: {idempotency: keyed}}
                  orders:
                    calls:
                      payments:
                        operations:
                          refund: {match: {method: POST, path: "/payments/*/refund"}, retries: 0}
                """);
        assertThat(applied.exit()).as(applied.err()).isZero();
    }

    @AfterAll
    static void stop() {
        failing.close();
        server.close();
    }

    private static Finished apply(String policy) throws Exception {
        return cli(
                server,
                "apply",
                Files.writeString(disk.resolve("policy.yaml"), policy).toString());
    }

    private static Reprise agent(String service, String... targets) throws Exception {
        return Packaged.agent(server, service, disk.resolve("cache"), targets);
    }

    /** Waits until the agent holds the latest revision, which must be one that changed its policies. */
    private static void catchUp(Reprise reprise, long revisionBefore) {
        await().atMost(PATIENCE).until(() -> reprise.status().revision() > revisionBefore);
    }

    @Test
    void eachLayerMakesItsOwnNumberOfAttempts() throws Exception {
        try (Reprise edge = agent("edge", "orders");
                Reprise orders = agent("orders", "inventory", "orders-db", "payments")) {
            assertThat(failing.attempts(edge.target("orders"))).isEqualTo(2);
            assertThat(failing.attempts(edge.target("orders"), "PUT", "/")).isEqualTo(1);
            assertThat(failing.attempts(orders.target("inventory"))).isEqualTo(3);
            assertThat(failing.attempts(orders.target("orders-db"))).isEqualTo(1);
            assertThat(failing.attempts(orders.target("inventory"), "POST", "/"))
                    .isEqualTo(1);
            assertThat(failing.attempts(orders.target("payments"), "POST", "/payments"))
                    .isEqualTo(3);
            assertThat(failing.attempts(orders.target("payments"), "POST", "/payments/7/refund"))
                    .isEqualTo(1);
        }
    }

    @Test
    void noTemplateMakesAPostRepeatable() throws Exception {
        List<String> templates = List.of("read", "write", "rpc", "transaction", "payment", "message");
        server.api()
                .apply(templates.stream()
                        .map(name -> "      to-%s: {template: %s}\n".formatted(name, name))
                        .collect(Collectors.joining("", "services:\n  poster:\n    calls:\n", "")));

        try (Reprise poster = agent("poster")) {
            for (String template : templates) {
                assertThat(failing.attempts(poster.target("to-" + template), "POST", "/"))
                        .as(template)
                        .isEqualTo(1);
            }
        }
    }

    @Test
    void moreThanTheCapIsRefusedNamingLineLayerAndCap() throws Exception {
        Finished refused = apply("services:\n  edge:\n    layer: gateway\n    calls:\n      orders: {retries: 2}\n");

        assertThat(refused.exit()).isNotZero();
        assertThat(refused.err()).contains("5", "retries", "gateway").containsPattern("cap\\D*1");
        JsonNode explained = new ObjectMapper()
                .readTree(cli(server, "explain", "edge", "orders", "--json").out());
        assertThat(explained.get("retries").asInt()).isEqualTo(1);
    }

    @Test
    void aRunningAgentObeysAnEditAndAPause() throws Exception {
        try (Reprise search = agent("search", "index")) {
            Retrier index = search.target("index");
            assertThat(failing.attempts(index)).isEqualTo(3);

            long revision = search.status().revision();
            apply("services: {search: {calls: {index: {retries: 1}}}}");
            catchUp(search, revision);
            assertThat(failing.attempts(index)).isEqualTo(2);

            assertThat(cli(server, "pause", "search", "index", "--for", "5m", "--reason", "drill")
                            .exit())
                    .isZero();
            await().atMost(PATIENCE)
                    .until(() -> server.api()
                            .get("agents?service=search")
                            .at("/0/current")
                            .asBoolean());
            assertThat(failing.attempts(index)).isEqualTo(1);
        }
    }

    @Test
    void aLayerDeclaredInCodeReachesTheServer() throws Exception {
        try (Reprise reports = agent("reports")) {
            Retrier warehouse = reports.target("warehouse").layer(Layer.DATABASE);

            assertThat(failing.attempts(warehouse)).isEqualTo(1);
            await().atMost(PATIENCE)
                    .until(() ->
                            cli(server, "explain", "reports", "warehouse").out().contains("database"));
        }
    }

    @Test
    void anotherServicesTokenGetsNoPolicies() throws Exception {
        try (Reprise impostor = Reprise.builder()
                .service("orders")
                .server(server.url())
                .token(server.api().agentToken("edge"))
                .cacheDirectory(disk.resolve("empty"))
                .build()) {
            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(impostor.status().problem()).contains("PERMISSION_DENIED"));

            assertThat(failing.attempts(impostor.target("inventory"))).isEqualTo(1);
        }
    }

    @Test
    void theAgentWorksBesideTheHostsOwnGrpc() throws Exception {
        ManagedChannel own = OkHttpChannelBuilder.forAddress(
                        server.url().getHost(), server.url().getPort(), InsecureChannelCredentials.create())
                .build();
        try (Reprise host = agent("host", "inventory")) {
            await().atMost(PATIENCE).until(() -> own.getState(true) == io.grpc.ConnectivityState.READY);

            assertThat(failing.attempts(host.target("inventory"))).isEqualTo(3);
        } finally {
            own.shutdownNow();
        }
    }

    @Test
    void aSpikeFiresAndResolvesAtAWebhookAndTheBrakeStopsItsRetries() throws Exception {
        ScheduledExecutorService shoppers = Executors.newScheduledThreadPool(8);
        List<Reason> endings = new CopyOnWriteArrayList<>();
        try (Peer hook = new Peer(200);
                Peer stock = new Peer(200);
                Reprise cart = Reprise.builder()
                        .service("cart")
                        .server(server.url())
                        .token(server.api().agentToken("cart"))
                        .cacheDirectory(disk.resolve("cache"))
                        .listener(event -> {
                            if (event instanceof RetryEvent.Failed failed) {
                                endings.add(failed.reason());
                            }
                        })
                        .build()) {
            server.api().apply("""
                    receivers: {oncall: {type: webhook, url: "%s/hook"}}
                    alerts: {retry-spike: {receivers: [oncall]}}
                    """.formatted(hook.url));
            Future<?> traffic = shoppers.scheduleAtFixedRate(
                    () -> {
                        Future<?> unused = shoppers.submit(() -> stock.attempts(cart.target("stock")));
                    },
                    0,
                    20,
                    TimeUnit.MILLISECONDS);
            await().atMost(PATIENCE).until(() -> stock.received.size() > 100);
            assertThat(hook.received).isEmpty();

            stock.status = 503;
            await().atMost(PATIENCE).until(() -> !hook.received.isEmpty() && endings.contains(Reason.BRAKE));
            stock.status = 200;
            await().atMost(PATIENCE).until(() -> hook.received.size() > 1);
            traffic.cancel(false);

            assertThat(hook.received)
                    .allMatch(body -> body.contains("retry-spike") && body.contains("stock"))
                    .map(body -> new ObjectMapper().readTree(body).get("status").asText())
                    .containsExactly("firing", "resolved");
        } finally {
            shoppers.shutdownNow();
        }
    }
}
