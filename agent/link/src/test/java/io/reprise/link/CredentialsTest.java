package io.reprise.link;

import static io.reprise.link.Agents.PATIENCE;
import static io.reprise.link.LinkTest.wire;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.grpc.Status;
import io.reprise.engine.Link;
import io.reprise.engine.LinkSettings;
import io.reprise.link.ScriptedServer.Agent;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CredentialsTest {
    @TempDir
    Path disk;

    private final Agents agents = new Agents();

    @AfterEach
    void stop() {
        agents.close();
    }

    private LinkSettings settings(String url, Path tokenFile, Path caFile) {
        return new LinkSettings(List.of(URI.create(url)), "t", tokenFile, caFile, disk, null);
    }

    /** As Kubernetes does it: the file is reached through a link to a directory, and the link is replaced. */
    private void mount(String token) throws IOException {
        Path version = Files.createTempDirectory(disk, "secret");
        Files.writeString(version.resolve("token"), token);
        Files.move(Files.createSymbolicLink(disk.resolve("next"), version), disk.resolve("data"), ATOMIC_MOVE);
    }

    private static void awaitProblem(Link link, String expected) {
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(link.status().problem()).contains(expected));
    }

    @Test
    void aTokenRotatesWithNoGapAndAWrongOneCostsNothing() throws Exception {
        try (ScriptedServer server = new ScriptedServer()) {
            Link link = agents.start(settings("" + server.url, disk.resolve("data/token"), null));
            awaitProblem(link, "token does not exist");

            mount("\uFEFFfirst\r\n");
            Agent first = server.accept();
            assertThat(first.authorization).isEqualTo("Bearer first");
            first.deliver(wire(2));

            mount("wrong\n");
            Agent wrong = server.accept();
            assertThat(first.deliver(wire(1))).isEmpty();
            mount("second\n");
            wrong.out.onError(Status.UNAUTHENTICATED.asException());

            Agent second = server.accept();
            assertThat(second.authorization).isEqualTo("Bearer second");
            assertThat(first.ended.getCount()).isOne();
            second.deliver(wire(2));
            assertThat(first.ended.await(20, TimeUnit.SECONDS)).isTrue();
            assertThat(link.status().connected()).isTrue();
        }
    }

    @Test
    void aBadFileIsNamedAndNeverQuoted() throws Exception {
        Path file = disk.resolve("file");
        Credentials credentials = new Credentials(settings("https://localhost", file, file));

        Files.writeString(file, "\n");
        assertThatThrownBy(credentials::token).hasMessageContainingAll("" + file, "is empty");
        assertThatThrownBy(credentials::tls).hasMessageContainingAll("" + file, "PEM");
        Files.writeString(file, "hunter2", UTF_16);
        assertThatThrownBy(credentials::token).hasMessageContaining("UTF-8");
        Files.writeString(file, "hunter2\nhunter3");
        assertThatThrownBy(credentials::token).hasMessageContaining("alone").hasMessageNotContaining("hunter");
        Files.writeString(file, "x".repeat(5000));
        assertThatThrownBy(credentials::token).hasMessageContaining("larger than 4 kB");
    }

    @Test
    void aPrivateAuthorityIsTrustedOnlyWhenNamedAndOnlyForItsHost() throws Exception {
        Identity identity = Identity.of("localhost", disk);
        String stranger = Identity.of("stranger", disk).pem();
        Path bundle = Files.writeString(disk.resolve("ca.pem"), stranger);
        try (ScriptedServer server = new ScriptedServer(identity)) {
            int port = server.url.getPort();
            awaitProblem(agents.start(settings("https://localhost:" + port, null, null)), "certification path");
            Link link = agents.start(settings("https://localhost:" + port, null, bundle));
            awaitProblem(link, "certification path");

            Files.writeString(bundle, (stranger + "# Ours\n\uFEFF" + identity.pem() + "\n").replace("\n", "\r\n"));
            assertThat(server.accept().deliver(wire(2))).isEmpty();

            awaitProblem(agents.start(settings("https://127.0.0.1:" + port, null, bundle)), "Cannot verify hostname");
            assertThat(server.hasCaller()).isFalse();
        }
    }

    @Test
    void aCaFileWithPlainHttpIsRefused() {
        assertThatThrownBy(() -> settings("http://localhost", null, disk)).hasMessageContaining("not https");
    }
}
