package io.reprise.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.Reprise;
import io.reprise.launcher.LocalServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Where the packaged jars are, and how a user runs them. */
final class Packaged {
    static final Duration PATIENCE = Duration.ofSeconds(45);
    static final Path ROOT =
            Path.of(System.getProperty("reprise.root")).toAbsolutePath().normalize();
    static final Path AGENT = ROOT.resolve("agent/bundle/target/reprise-agent.jar");

    private Packaged() {}

    record Finished(int exit, String out, String err) {}

    static LocalServer server(Path data, int port) throws Exception {
        return LocalServer.start(
                Map.of("REPRISE_DATA_DIR", data.toString(), "REPRISE_PORT", "" + port), System.out::println);
    }

    static Reprise agent(LocalServer server, String service, Path cache, String... targets) throws Exception {
        Reprise reprise = Reprise.builder()
                .service(service)
                .server(server.url())
                .token(server.api().agentToken(service))
                .cacheDirectory(cache)
                .build();
        Arrays.stream(targets).forEach(reprise::target);
        assertThat(reprise.awaitPolicies(PATIENCE)).as("%s", reprise.status()).isTrue();
        return reprise;
    }

    static int freePort() throws IOException {
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        }
    }

    static Finished cli(LocalServer server, String... arguments) throws Exception {
        return cli(Map.of("REPRISE_URL", server.url().toString(), "REPRISE_TOKEN", server.adminToken()), arguments);
    }

    static Finished cli(Map<String, String> settings, String... arguments) throws Exception {
        ProcessBuilder cli = LocalServer.java(
                settings, "-jar", ROOT.resolve("cli/target/reprise-cli.jar").toString());
        cli.command().addAll(List.of(arguments));
        return run(cli);
    }

    static Finished run(ProcessBuilder command) throws Exception {
        Path out = Files.createTempFile("reprise", ".out");
        Path err = Files.createTempFile("reprise", ".err");
        Process process =
                command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                    .as("%s ends", command.command())
                    .isTrue();
            return new Finished(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }
}
