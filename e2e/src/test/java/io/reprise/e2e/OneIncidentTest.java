package io.reprise.e2e;

import static io.reprise.e2e.Packaged.PATIENCE;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import io.reprise.Reprise;
import io.reprise.http.server.HttpServerFilter;
import io.reprise.launcher.LocalServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Edge calls a, a calls b and b calls a leaf, each over a socket and through its own agent. */
class OneIncidentTest {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @TempDir
    Path disk;

    @Test
    void aLeafOutageIsOneNotificationAndOneResolutionEvenAcrossARestart() throws Exception {
        Path data = disk.resolve("data");
        ScheduledExecutorService users = Executors.newSingleThreadScheduledExecutor();
        try (LocalServer server = Packaged.server(data, 0);
                Peer hook = new Peer(200);
                Peer leaf = new Peer(200);
                Reprise b = Packaged.agent(server, "b", disk.resolve("cache"), "leaf");
                Reprise a = Packaged.agent(server, "a", disk.resolve("cache"), "b");
                Reprise edge = Packaged.agent(server, "edge", disk.resolve("cache"), "a");
                Tier lower = new Tier(b, caller(b, "leaf", leaf.url));
                Tier upper = new Tier(a, caller(a, "b", lower.url()))) {
            server.api().apply("""
                    services: {edge: {layer: gateway}}
                    receivers: {oncall: {type: webhook, url: "%s/hook"}}
                    alerts: {retry-spike: {receivers: [oncall]}}
                    """.formatted(hook.url));
            Supplier<CompletableFuture<Integer>> user = caller(edge, "a", upper.url());
            Future<?> unused = users.scheduleAtFixedRate(
                    () -> {
                        Future<?> ignored = user.get();
                    },
                    0,
                    25,
                    MILLISECONDS);
            await().atMost(PATIENCE).until(() -> leaf.received.size() > 100);

            leaf.status = 503;
            await().atMost(PATIENCE)
                    .until(() -> server.api().get("incidents").at("/0/affected").size() == 3);
            await().atMost(PATIENCE)
                    .until(() ->
                            !server.api().get("notifications?state=delivered").isEmpty());
            server.process().destroyForcibly().waitFor();

            try (LocalServer restarted = Packaged.server(data, server.url().getPort())) {
                await().atMost(PATIENCE)
                        .until(() -> restarted.api().get("agents").size() == 3);
                leaf.status = 200;
                await().atMost(PATIENCE).until(() -> hook.received.size() > 1);

                assertThat(restarted.api().get("incidents").findValuesAsText("state"))
                        .containsExactly("resolved");
                assertThat(restarted.api().get("notifications")).hasSize(2);
            }
            assertThat(hook.received)
                    .map(body -> read(body).get("status").asText())
                    .containsExactly("firing", "resolved");
            JsonNode page = read(hook.received.get(0));
            assertThat(page.at("/groupLabels/failing").asText()).isEqualTo("leaf");
            assertThat(page.at("/commonAnnotations/description").asText()).contains("Top causes: 503");
        } finally {
            users.shutdownNow();
        }
    }

    private static JsonNode read(String body) throws IOException {
        return new ObjectMapper().readTree(body);
    }

    private static Supplier<CompletableFuture<Integer>> caller(Reprise agent, String target, URI url) {
        HttpClient http = agent.target(target).wrap(CLIENT);
        return () -> http.sendAsync(HttpRequest.newBuilder(url).build(), BodyHandlers.discarding())
                .handle((response, error) -> error == null ? response.statusCode() : 503);
    }

    /** A service that answers with whatever its own call ends with. */
    private static final class Tier implements AutoCloseable {
        private final HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);

        Tier(Reprise agent, Supplier<CompletableFuture<Integer>> next) throws IOException {
            server.createContext("/", exchange -> {
                        exchange.getRequestBody().close();
                        Future<?> unused = next.get().thenAccept(status -> {
                            try (exchange) {
                                exchange.sendResponseHeaders(status, -1);
                            } catch (IOException stopping) {
                                // The test is over.
                            }
                        });
                    })
                    .getFilters()
                    .add(new HttpServerFilter(agent));
            server.start();
        }

        URI url() {
            return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
        }

        @Override
        public void close() {
            server.stop(0);
        }
    }
}
