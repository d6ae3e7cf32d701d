package io.reprise.e2e;

import static io.reprise.e2e.Packaged.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.reprise.Reprise;
import io.reprise.e2e.Packaged.Finished;
import io.reprise.launcher.LocalServer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged server on TLS from a private authority, with a real agent and the CLI. */
class TlsTest {
    @TempDir
    static Path disk;

    private static final List<String> log = new CopyOnWriteArrayList<>();
    private static Authority authority;
    private static Authority stranger;
    private static LocalServer server;
    private static String url;

    @BeforeAll
    static void start() throws Exception {
        authority = Authority.in(disk, "ours");
        stranger = Authority.in(disk, "theirs");
        authority.issue("first", disk.resolve("server.pem"), disk.resolve("server.key"));
        server = LocalServer.start(settings("data", "server.pem", "server.key"), log::add);
        url = "https://localhost:" + server.url().getPort();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static Map<String, String> settings(String data, String certificate, String key) {
        return Map.of(
                "REPRISE_PORT", "0",
                "REPRISE_DATA_DIR", disk.resolve(data).toString(),
                "REPRISE_TLS_CERT_FILE", disk.resolve(certificate).toString(),
                "REPRISE_TLS_KEY_FILE", disk.resolve(key).toString());
    }

    private static Finished cli(String at, Authority trusted, String command) throws Exception {
        return Packaged.cli(
                Map.of(
                        "REPRISE_URL",
                        at,
                        "REPRISE_TOKEN",
                        server.adminToken(),
                        "REPRISE_CA_FILE",
                        trusted.certificate().toString()),
                command.split(" "));
    }

    private static Reprise agent(String at, Authority trusted, Path tokenFile) throws Exception {
        return Reprise.builder()
                .service("orders")
                .server(URI.create(at))
                .tokenFile(tokenFile)
                .caFile(trusted.certificate())
                .cacheDirectory(Files.createTempDirectory(disk, "cache"))
                .build();
    }

    @Test
    void anAgentRotatesItsTokenWithoutARestart() throws Exception {
        JsonNode first = new ObjectMapper()
                .readTree(cli(url, authority, "token create --role agent --service orders --name old --json")
                        .out());
        Path file = Files.writeString(disk.resolve("token"), first.get("secret").asText());
        try (Reprise orders = agent(url, authority, file)) {
            assertThat(orders.awaitPolicies(PATIENCE)).as("%s", orders.status()).isTrue();

            Files.writeString(
                    file,
                    cli(url, authority, "token create --role agent --service orders --name new --expires-in 90d")
                            .out());
            assertThat(cli(
                                    url,
                                    authority,
                                    "token revoke " + first.at("/token/id").asText())
                            .out())
                    .contains("Revoked");

            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(
                                    cli(url, authority, "agents --json").out())
                            .contains("\"new\""));
            assertThat(cli(url, authority, "token list").out()).contains("new").doesNotContain(" old ");
        }
    }

    @Test
    void anUntrustedOrMisnamedCertificateIsRefused() throws Exception {
        String misnamed = server.url().toString();
        assertThat(misnamed).startsWith("https://127.0.0.1:");
        Path file = Files.writeString(disk.resolve("unsent-token"), "unsent");

        assertThat(cli(url, stranger, "export").err()).contains("The certificate of " + url + " is refused");
        assertThat(cli(misnamed, authority, "export").err()).contains("The certificate of " + misnamed + " is refused");
        assertThat(cli(misnamed + "," + url, authority, "token create --role viewer --name next-node")
                        .exit())
                .isZero();
        try (Reprise untrusting = agent(url, stranger, file);
                Reprise misled = agent(misnamed, authority, file)) {
            for (Reprise agent : List.of(untrusting, misled)) {
                await().atMost(PATIENCE)
                        .untilAsserted(
                                () -> assertThat(agent.status().toString()).contains("javax.net.ssl"));
                assertThat(agent.status().connected()).isFalse();
            }
        }
    }

    @Test
    void aRenewedCertificateIsServedOnceItsKeyIsThereToo() throws Exception {
        authority.issue("second", disk.resolve("next.pem"), disk.resolve("next.key"));

        // As an editor on Windows saves it.
        Files.writeString(
                disk.resolve("server.pem"),
                "\uFEFF" + Files.readString(disk.resolve("next.pem")).replace("\n", "\r\n"));
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(log).anyMatch(line -> line.contains("is not the key of")));
        assertThat(servedSubject()).isEqualTo("CN=first");

        Files.move(disk.resolve("next.key"), disk.resolve("server.key"), StandardCopyOption.REPLACE_EXISTING);
        await().atMost(PATIENCE).until(() -> servedSubject().equals("CN=second"));
    }

    private static String servedSubject() throws Exception {
        try (SSLSocket socket = (SSLSocket) authority
                .trusted()
                .getSocketFactory()
                .createSocket("localhost", server.url().getPort())) {
            return socket.getSession().getPeerPrincipal().getName();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "missing.pem,ours.key,REPRISE_TLS_CERT_FILE cannot be read",
        "ours.key,ours.pem,holds no PEM certificate",
        "ours.pem,theirs.key,is not the key of the first certificate"
    })
    void badFilesStopTheServerInOneLine(String certificate, String key, String cause) {
        assertThatThrownBy(() -> LocalServer.start(settings("unused", certificate, key), line -> {})
                        .close())
                .hasMessageStartingWith("Reprise cannot start: ")
                .hasMessageContaining(cause);
    }
}
