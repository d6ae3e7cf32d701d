package io.reprise.e2e;

import static io.reprise.e2e.Packaged.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.reprise.Reprise;
import io.reprise.e2e.Packaged.Finished;
import io.reprise.launcher.LocalServer;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerKilledTest {
    @TempDir
    Path disk;

    /** Runs a fresh JVM with only the agent jar, and returns how many attempts its one call made. */
    private int attemptsAfterRestart(Peer peer, LocalServer server, Map<String, String> more) throws Exception {
        Map<String, String> settings = new HashMap<>(more);
        settings.putAll(
                Map.of("REPRISE_SERVICE", "orders", "REPRISE_URL", server.url().toString(), "REPRISE_TOKEN", "t"));
        String classPath = Packaged.AGENT + File.pathSeparator + Packaged.ROOT.resolve("e2e/target/test-classes");
        int before = peer.received.size();

        Finished run = Packaged.run(
                LocalServer.java(settings, "-cp", classPath, OneCall.class.getName(), peer.url.toString()));

        assertThat(run.out()).as(run.err()).isEqualTo("503");
        return peer.received.size() - before;
    }

    private static long callsInHistory(LocalServer server) throws Exception {
        return server.api()
                .get("traffic?caller=orders&target=inventory&seconds=3600")
                .at("/totals/calls")
                .asLong();
    }

    @Test
    void applicationsCarryOnAndNoAcknowledgedSaveIsLost() throws Exception {
        Path data = disk.resolve("data");
        Path cache = disk.resolve("cache");
        Path shipped = disk.resolve("orders.snapshot");
        String empty = disk.resolve("empty").toString();
        try (Peer failing = new Peer(503);
                LocalServer server = Packaged.server(data, 0)) {
            server.api().apply("services: {orders: {calls: {inventory: {retries: 1}}}}");
            Files.writeString(
                    shipped,
                    Packaged.cli(server, "export", "--snapshot", "orders").out());
            try (Reprise orders = Packaged.agent(server, "orders", cache, "inventory")) {
                orders.target("inventory").call(() -> "before the kill");
                await().atMost(PATIENCE).until(() -> callsInHistory(server) == 1);
                server.api().apply("services: {last-word: {layer: database}}");
                server.process().destroyForcibly().waitFor();
                await().atMost(PATIENCE).until(() -> !orders.status().connected());

                assertThat(failing.attempts(orders.target("inventory"))).isEqualTo(2);
                assertThat(attemptsAfterRestart(failing, server, Map.of("REPRISE_CACHE_DIR", cache.toString())))
                        .isEqualTo(2);
                assertThat(attemptsAfterRestart(failing, server, Map.of("REPRISE_CACHE_DIR", empty)))
                        .isEqualTo(1);
                assertThat(attemptsAfterRestart(
                                failing,
                                server,
                                Map.of("REPRISE_CACHE_DIR", empty, "REPRISE_SNAPSHOT", shipped.toString())))
                        .isEqualTo(2);

                try (LocalServer restarted = Packaged.server(data, server.url().getPort())) {
                    assertThat(Packaged.cli(restarted, "export").out()).contains("last-word");
                    await().atMost(PATIENCE).until(() -> orders.status().connected());
                    // One that the killed server had counted, and one that the agent buffered.
                    await().atMost(PATIENCE)
                            .untilAsserted(
                                    () -> assertThat(callsInHistory(restarted)).isEqualTo(2));
                    long revision = orders.status().revision();
                    restarted.api().apply("services: {orders: {calls: {inventory: {retries: 2}}}}");
                    await().atMost(PATIENCE).until(() -> orders.status().revision() > revision);
                    assertThat(failing.attempts(orders.target("inventory"))).isEqualTo(3);
                }
            }
        }
    }
}
