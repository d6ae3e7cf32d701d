package io.reprise.examples;

import static io.reprise.contract.Peer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import io.reprise.Reprise;
import io.reprise.chain.Marks;
import io.reprise.contract.HttpFixture;
import io.reprise.contract.Peer;
import io.reprise.grpc.RepriseGrpc;
import io.reprise.launcher.LocalServer;
import io.reprise.okhttp.RepriseOkHttp;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Call;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The example applications, built as their users would build them, under the packaged server. */
@Timeout(420)
class ExamplesTest extends HttpFixture {
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final Pattern PORT = Pattern.compile("(?:started on port |Listening on: http://[^:]+:)(\\d+)\\D");
    private static final HttpClient CALLER =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @TempDir
    static Path disk;

    private static LocalServer server;
    private static Installation installation;

    @BeforeAll
    static void start() throws Exception {
        installation = new Installation(disk);
        server = LocalServer.start(
                Map.of(
                        "REPRISE_PORT",
                        "0",
                        "REPRISE_DATA_DIR",
                        disk.resolve("data").toString()),
                line -> {});
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void theBomListsEveryAdapter() throws Exception {
        List<String> listed = Installation.read(
                Installation.ROOT.resolve("agent/bom"), "dependencyManagement/dependencies/dependency/artifactId");
        assertThat(Installation.modules("agent/adapters/"))
                .isNotEmpty()
                .allSatisfy(module -> assertThat(listed).containsAll(Installation.read(module, "artifactId")));
    }

    @Test
    void quarkusGetsLivePolicy() throws Exception {
        Peer inventory = peer(status(503));
        Path jar = installation.build("quarkus").resolve("quarkus-app/quarkus-run.jar");
        URI catalog = run("catalog", jar, Map.of("QUARKUS_HTTP_PORT", "0", "INVENTORY_URL", origin(inventory)));

        obeysEdits("catalog", catalog, inventory);
    }

    @Test
    void springBootGetsLivePolicyAndItsMarksSurviveGrpcAndOkHttp() throws Exception {
        Peer inventory = peer(status(503));
        Peer shelves = peer(status(503));
        Path jar = installation.build("spring-boot").resolve("orders.jar");
        URI orders = run(
                "orders",
                jar,
                Map.of(
                        "SERVER_PORT",
                        "0",
                        "INVENTORY_URL",
                        origin(inventory),
                        "WAREHOUSE_ADDRESS",
                        "127.0.0.1:" + warehouse(shelves).getPort()));

        obeysEdits("orders", orders, inventory);

        applyAndWait("orders", "services: {orders: {calls: {warehouse: {idempotency: safe}}}}");
        get(orders.resolve("/warehouse"), Marks.RETRY, "1", Marks.TIMEOUT_MS, "20000");
        assertThat(shelves.header(Marks.RETRY)).as("marks going down").containsExactly("1");
        assertThat(Long.parseLong(shelves.header(Marks.TIMEOUT_MS).get(0))).isBetween(1L, 20_000L);

        shelves.seen.clear();
        assertSpent(get(orders.resolve("/warehouse")));
        assertThat(shelves.seen).as("only the last hop's retries").hasSize(3);
    }

    private void obeysEdits(String service, URI application, Peer inventory) throws Exception {
        for (int retries : List.of(1, 2)) {
            applyAndWait(service, """
                    services:
                      inventory: {hosts: ["%s"]}
                      %s: {calls: {inventory: {retries: %d}}}
                    """.formatted(inventory.uri("/").getAuthority(), service, retries));
            inventory.seen.clear();

            assertSpent(get(application.resolve("/stock")));

            assertThat(inventory.seen).hasSize(retries + 1);
        }
    }

    private static void assertSpent(HttpResponse<String> response) {
        assertThat(response.statusCode()).isEqualTo(503);
        assertThat(response.headers().firstValue(Marks.SPENT)).hasValue("1");
    }

    private static void applyAndWait(String service, String policy) throws Exception {
        server.api().apply(policy);
        await().atMost(PATIENCE).until(() -> {
            JsonNode agents = server.api().get("agents?service=" + service);
            return agents.at("/0/current").asBoolean();
        });
    }

    /** A gRPC service that asks {@code shelves} through OkHttp, and fails when that does. */
    private Server warehouse(Peer shelves) throws Exception {
        Reprise reprise = Reprise.builder()
                .service("warehouse")
                .server(server.url())
                .token(server.api().agentToken("warehouse"))
                .cacheDirectory(disk.resolve("cache"))
                .build();
        toClose.add(reprise);
        Call.Factory http = RepriseOkHttp.wrap(reprise, "shelves", new OkHttpClient());
        assertThat(reprise.awaitPolicies(PATIENCE)).isTrue();
        Server grpc = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .addService(new HealthGrpc.HealthImplBase() {
                    @Override
                    public void check(HealthCheckRequest request, StreamObserver<HealthCheckResponse> answer) {
                        Call call = http.newCall(
                                new Request.Builder().url(origin(shelves)).build());
                        try (Response response = call.execute()) {
                            answer.onError(Status.UNAVAILABLE
                                    .withDescription("" + response.code())
                                    .asException());
                        } catch (IOException e) {
                            answer.onError(e);
                        }
                    }
                })
                .intercept(RepriseGrpc.server(reprise))
                .build()
                .start();
        toClose.add(grpc::shutdownNow);
        return grpc;
    }

    private URI run(String service, Path jar, Map<String, String> own) throws Exception {
        Map<String, String> settings = new HashMap<>(own);
        settings.put("REPRISE_URL", server.url().toString());
        settings.put("REPRISE_TOKEN", server.api().agentToken(service));
        settings.put("REPRISE_CACHE_DIR", disk.resolve("cache").toString());
        Path log = disk.resolve(service + ".log");
        Process process = LocalServer.java(settings, "-jar", jar.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        toClose.add(() -> process.destroyForcibly().waitFor());
        await().atMost(PATIENCE)
                .until(() -> !process.isAlive()
                        || PORT.matcher(Files.readString(log)).find());
        Matcher port = PORT.matcher(Files.readString(log));
        assertThat(port.find())
                .as("Starting %s:%n%s", service, Files.readString(log))
                .isTrue();
        return URI.create("http://127.0.0.1:" + port.group(1));
    }

    private static String origin(Peer peer) {
        return peer.uri("").toString();
    }

    private static HttpResponse<String> get(URI uri, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(uri);
        return CALLER.send((headers.length == 0 ? request : request.headers(headers)).build(), BodyHandlers.ofString());
    }
}
