package io.reprise.e2e;

import static io.reprise.e2e.Packaged.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.reprise.Reprise;
import io.reprise.launcher.LocalServer;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotificationSurvivesTest {
    @TempDir
    Path disk;

    /** The failures stop with the first server, so the second has only its database to go by. */
    @Test
    void aServerKilledBetweenFiringAndDeliveryDeliversAfterItsRestart() throws Exception {
        Path data = disk.resolve("data");
        ScheduledExecutorService callers = Executors.newSingleThreadScheduledExecutor();
        try (ServerSocket silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
            silent.setSoTimeout((int) PATIENCE.toMillis());
            try (LocalServer server = Packaged.server(data, 0);
                    Reprise cart = Packaged.agent(server, "cart", disk.resolve("cache"), "stock")) {
                server.api().apply("""
                        receivers: {oncall: {url: "http://127.0.0.1:%d"}}
                        alerts: {retry-spike: {receivers: [oncall]}}
                        """.formatted(silent.getLocalPort()));
                Future<?> unused = callers.scheduleAtFixedRate(
                        () -> {
                            Future<?> ignored = cart.target("stock")
                                    .callAsync(() -> CompletableFuture.<String>failedFuture(new ConnectException()));
                        },
                        0,
                        10,
                        TimeUnit.MILLISECONDS);
                try (Socket unanswered = silent.accept()) {
                    server.process().destroyForcibly().waitFor();
                }
            } finally {
                callers.shutdownNow();
            }

            try (Peer hook = new Peer(200);
                    LocalServer restarted = Packaged.server(data, 0)) {
                // The restarted server tries again by itself. Hanging up sends it on to the corrected URL.
                try (Socket again = silent.accept()) {
                    restarted.api().apply("receivers: {oncall: {url: '" + hook.url + "'}}");
                }

                await().atMost(PATIENCE)
                        .until(() -> restarted
                                        .api()
                                        .get("notifications?state=delivered")
                                        .size()
                                > 0);
                assertThat(hook.received)
                        .filteredOn(body -> body.contains("\"status\":\"firing\",\"receiver\""))
                        .singleElement()
                        .asString()
                        .contains("stock");
            }
        }
    }
}
