package io.reprise.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.Reprise;
import io.reprise.e2e.Packaged.Finished;
import io.reprise.launcher.LocalServer;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The agent jar alone, in a JVM of this build's JDK and of JDK 25. */
class HostJdkTest {
    @TempDir
    Path disk;

    @Test
    void itConnectsAndCachesItsPoliciesWithoutOneWarning() throws Exception {
        try (LocalServer server = Packaged.server(disk.resolve("data"), 0)) {
            Path token = Files.writeString(disk.resolve("token"), server.api().agentToken("orders") + "\n");
            ProcessBuilder host = LocalServer.java(
                    Map.of(
                            "REPRISE_SERVICE", "orders",
                            "REPRISE_URL", server.url().toString(),
                            "REPRISE_TOKEN_FILE", token.toString(),
                            "REPRISE_CACHE_DIR", disk.resolve("cache").toString()),
                    "-cp",
                    Packaged.AGENT + File.pathSeparator + Packaged.ROOT.resolve("e2e/target/test-classes"),
                    Host.class.getName());
            assertThat(Packaged.run(host))
                    .isEqualTo(new Finished(0, Runtime.version().feature() + " connected", ""));

            // The first run left a cache, which these read.
            host.command().set(0, Packaged.ROOT.resolve("scripts/java25.sh").toString());
            assertThat(Packaged.run(host)).isEqualTo(new Finished(0, "25 connected", ""));
            host.command().addAll(1, List.of("--sun-misc-unsafe-memory-access=deny", "--illegal-native-access=deny"));
            assertThat(Packaged.run(host)).isEqualTo(new Finished(0, "25 connected", ""));
        }
    }

    static final class Host {
        private Host() {}

        public static void main(String[] args) throws Exception {
            try (Reprise reprise = Reprise.builder().build()) {
                boolean connected = reprise.awaitPolicies(Duration.ofSeconds(40))
                        && reprise.status().connected();
                String state = reprise.target("inventory").call(() -> connected ? "connected" : "" + reprise.status());
                System.out.print(Runtime.version().feature() + " " + state);
            }
        }
    }
}
