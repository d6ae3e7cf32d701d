package io.reprise.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.reprise.launcher.LocalServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The packaged demo, used through its control page's endpoints. */
@Timeout(300)
class DemoTest {
    private static final String TOKEN = "the-demo-tests-admin-token";

    private final HttpClient http = Http.client();
    private final List<ProcessHandle> started = new ArrayList<>();

    @TempDir
    Path data;

    private Process demo;
    private ProcessHandle server;
    private URI signIn;
    private URI controls;

    @AfterEach
    void stopEverything() {
        started.forEach(ProcessHandle::destroyForcibly);
        started.forEach(process -> process.onExit().join());
    }

    @Test
    void oneOutageWithCapsAloneAndWithFullProtectionThenASecondRun() throws Exception {
        start();
        eventually(() -> post("probe").path("attempts").asInt() == 3);
        assertThat(send(HttpRequest.newBuilder(controls.resolve("/status"))).statusCode())
                .isEqualTo(404);
        assertThat(post("sign-in").path("link").asText())
                .contains("/#/sign-in?code=")
                .isNotEqualTo(signIn.toString());

        post("protection/caps");
        post("fault/on");
        eventually(() -> isOutageWithLoad(5.7, 6.3));
        post("protection/full");
        eventually(() -> isOutageWithLoad(0.9, 1.1));
        eventually(() -> status().at("/notifications/0/status").asText().equals("firing"));

        var lowered = send(HttpRequest.newBuilder(signIn.resolve("/api/v1/apply"))
                .headers("Authorization", "Bearer " + TOKEN, "Content-Type", "application/yaml")
                .POST(BodyPublishers.ofString(
                        "services: {orders: {layer: service, calls: {inventory: {retries: 1}}}}")));
        assertThat(lowered.statusCode()).isEqualTo(200);

        demo.destroyForcibly();
        server.onExit().get(30, TimeUnit.SECONDS);

        start();
        eventually(() -> post("probe").toString().equals("{\"attempts\":2,\"reason\":\"retries_used_up\"}"));
        eventually(() -> status().at("/notifications/0/status").asText().equals("resolved"));

        server.destroyForcibly();
        assertThat(demo.waitFor()).isEqualTo(1);
    }

    @Test
    void aHarmfulCanaryRollsItselfBackAndAHarmlessOneIsPromoted() throws Exception {
        start();

        assertThat(endOf("canary/harmful").toString()).contains("\"rolled_back\"", "of calls fail");
        assertThat(endOf("canary/harmless").path("state").asText()).isEqualTo("promoted");
    }

    private JsonNode endOf(String canary) throws Exception {
        assertThat(post(canary).at("/canary/state").asText()).isEqualTo("running");
        return await().atMost(Duration.ofSeconds(130))
                .pollInterval(Duration.ofMillis(250))
                .until(
                        () -> status().path("canary"),
                        latest -> !latest.path("state").asText().equals("running"));
    }

    @Test
    void aTakenPortGetsOneLine() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            launch(taken.getLocalPort());
            assertThat(demo.inputReader(UTF_8).lines())
                    .singleElement()
                    .asString()
                    .contains("REPRISE_PORT");
            assertThat(demo.waitFor()).isEqualTo(1);
        }
    }

    @Test
    void aServerThatDiesAtItsStartIsExplained() throws Exception {
        Files.writeString(data.resolve("reprise.mv.db"), "not a database".repeat(2000));
        launch(0);

        assertThat(demo.inputReader(UTF_8).lines()).anyMatch(line -> line.contains("reprise.mv.db"));
        assertThat(demo.waitFor()).isEqualTo(1);
    }

    private void launch(int port) throws IOException {
        Map<String, String> settings =
                Map.of("REPRISE_PORT", "" + port, "REPRISE_DATA_DIR", data.toString(), "REPRISE_ADMIN_TOKEN", TOKEN);
        String serverJar = "-Dreprise.server.jar=../server/app/target/quarkus-app/quarkus-run.jar";
        demo = LocalServer.java(settings, serverJar, "-jar", "target/reprise-demo.jar")
                .redirectErrorStream(true)
                .start();
        started.add(demo.toHandle());
    }

    private void start() throws IOException {
        launch(0);
        List<String> lines = demo.inputReader(UTF_8)
                .lines()
                .takeWhile(line -> !line.contains("Log:"))
                .toList();
        List<URI> links = lines.stream()
                .filter(line -> line.contains("http://"))
                .map(line -> URI.create(line.substring(line.indexOf("http://"))))
                .toList();
        assertThat(links).as("links in %s", lines).hasSize(2);
        signIn = links.get(0);
        controls = links.get(1);
        server = demo.children()
                .filter(child -> child.info().command().orElse("").endsWith("java"))
                .findAny()
                .orElseThrow();
        started.add(server);
    }

    private boolean isOutageWithLoad(double least, double most) throws Exception {
        JsonNode traffic = status().path("traffic");
        double load = traffic.path("attemptsPerCall").asDouble();
        return traffic.path("success").asDouble(1) == 0 && load >= least && load <= most;
    }

    private static void eventually(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(60)).until(condition);
    }

    private JsonNode status() throws Exception {
        return json(HttpRequest.newBuilder(controls.resolve("status")));
    }

    private JsonNode post(String path) throws Exception {
        return json(HttpRequest.newBuilder(controls.resolve(path)).POST(BodyPublishers.noBody()));
    }

    private JsonNode json(HttpRequest.Builder request) throws Exception {
        return new ObjectMapper().readTree(send(request).body());
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return http.send(request.build(), BodyHandlers.ofString());
    }
}
