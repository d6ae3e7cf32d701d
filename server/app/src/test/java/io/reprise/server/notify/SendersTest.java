package io.reprise.server.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import io.reprise.server.notify.Message.IncidentStatus;
import io.reprise.server.policy.file.Document;
import io.reprise.server.policy.model.Receiver;
import io.restassured.path.json.JsonPath;
import io.vertx.core.Vertx;
import jakarta.mail.internet.MimeMessage;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.net.http.HttpHeaders;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only the guard's lookup knows these hosts, so whatever arrives was sent to the address that it checked. */
class SendersTest {
    private static final Message FIRING = Messages.firing(7, "cart", "orders");
    private static final String LOGIN = "username: robot, password: '" + MailServer.PASSWORD + "'";

    private static Vertx vertx;
    private static SSLContext serverTls;
    private static TrustManagerFactory trust;

    private final List<String> lookups = new ArrayList<>();
    private AddressGuard.Lookup lookup = host -> {
        lookups.add(host);
        return new InetAddress[] {InetAddress.getLoopbackAddress()};
    };

    @BeforeAll
    static void makeACertificate(@TempDir Path directory) throws Exception {
        Path file = directory.resolve("keys.p12");
        List<String> keytool = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", file.toString()));
        keytool.addAll(List.of("-genkeypair -keyalg EC -storepass password -dname CN=test -ext san=dns:receiver.invalid"
                .split(" ", -1)));
        assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(file.toFile(), "password".toCharArray());
        KeyManagerFactory own = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        own.init(keys, "password".toCharArray());
        serverTls = SSLContext.getInstance("TLS");
        serverTls.init(own.getKeyManagers(), null, null);
        trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(keys);
        vertx = Vertx.vertx();
    }

    @AfterAll
    static void stop() {
        vertx.close();
    }

    @Test
    void theStandardWebhooksLibraryVerifiesAWebhook() throws Exception {
        String secret =
                "whsec_" + Base64.getEncoder().encodeToString("thirty-two bytes to sign things!".getBytes(UTF_8));
        try (Hook hook = Hook.secure(serverTls)) {
            send(
                    "url: 'https://receiver.invalid:%d/in?key=a%%20b', secret: '%s'".formatted(hook.port(), secret),
                    Messages.of(7, IncidentStatus.FIRING, "Zoë’s stock 🔥", "cart", "orders"));

            Hook.Request request = hook.last();
            HttpHeaders headers = HttpHeaders.of(request.headers(), (name, value) -> true);
            new Webhook(secret).verify(request.body(), headers.map());
            assertThatThrownBy(() -> new Webhook(secret).verify(request.body() + " ", headers.map()))
                    .isInstanceOf(WebhookVerificationException.class);
            assertThat(lookups).containsExactly("receiver.invalid");
            assertThat(request.path()).isEqualTo("/in?key=a%20b");
            assertThat(request.header("Host")).isEqualTo("receiver.invalid:" + hook.port());
            JsonPath json = request.json();
            assertThat(json.getString("version")).isEqualTo("4");
            assertThat(json.getMap("commonLabels")).containsOnlyKeys("alertname", "target");
            assertThat(json.getString("commonAnnotations.summary")).isEqualTo("Zoë’s stock 🔥");
            assertThat(json.getList("alerts.fingerprint")).hasSize(2).doesNotHaveDuplicates();
        }
    }

    @Test
    void aCertificateForAnotherHostGetsNothing() throws Exception {
        try (Hook hook = Hook.secure(serverTls);
                MailServer upgrading = startTlsServer();
                MailServer secure = new MailServer(smtp -> smtp.serverSocketFactory(serverTls))) {
            for (String receiver : List.of(
                    "url: 'https://other.invalid:" + hook.port() + "'",
                    email("smtp://other.invalid", upgrading, LOGIN),
                    email("smtps://other.invalid", secure, LOGIN))) {
                assertThatThrownBy(() -> send(receiver, FIRING)).as(receiver).hasMessageStartingWith("TLS failed");
            }
            assertThat(hook.requests).isEmpty();
            assertThat(upgrading.passwordsSeen).isEmpty();
            assertThat(secure.passwordsSeen).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/am", "/am/", "/am/api/v2/alerts"})
    void alertmanagerIsFoundUnderAnyFormOfItsUrlAndGivenItsCredentials(String path) throws Exception {
        try (Hook hook = Hook.secure(serverTls)) {
            String receiver = "type: alertmanager, url: 'https://receiver.invalid:" + hook.port() + path + "', ";
            send(receiver + "username: a, password: b", FIRING);
            send(receiver + "token: t", FIRING);

            assertThat(hook.requests).extracting(Hook.Request::path).containsOnly("/am/api/v2/alerts");
            assertThat(hook.requests)
                    .extracting(request -> request.header("Authorization"))
                    .containsExactly("Basic YTpi", "Bearer t");
        }
    }

    @Test
    void textForSlackCanNeitherMentionNorLinkAndFitsItsLimits() throws Exception {
        try (Hook hook = new Hook()) {
            String text = "<!channel> <@U1> <http://evil.invalid|here> " + "&".repeat(1_000);
            send("type: slack, url: '" + hook.url() + "'", Messages.of(7, IncidentStatus.FIRING, text, "cart"));

            JsonPath json = hook.last().json();
            assertThat(json.getString("text"))
                    .startsWith("[FIRING] &lt;!channel&gt;")
                    .doesNotContain("<");
            assertThat(json.getList("blocks.findAll { it.text }.text.type")).containsOnly("plain_text");
            assertThat(json.getString("blocks[0].text.text"))
                    .hasSizeLessThanOrEqualTo(150)
                    .endsWith("&amp;…");
            assertThat(json.getString("blocks[1].text.text"))
                    .hasSizeLessThanOrEqualTo(3_000)
                    .doesNotContain("<");
            assertThat(json.getList("blocks[-1].elements.text"))
                    .containsExactly("<http://reprise.invalid/#/route?caller=a&amp;target=stock|Chart>");
        }
    }

    @Test
    void anEmailGoesOverStartTlsWithALoginAndItsTextAddsNoHeader() throws Exception {
        try (MailServer server = startTlsServer()) {
            send(
                    email("smtp://receiver.invalid", server, LOGIN),
                    Messages.of(7, IncidentStatus.FIRING, "Zoë\r\nBcc: spy@example.com\r\n.\r\nQUIT", "cart"));

            MimeMessage email = server.emails.get(0);
            assertThat(server.recipients).containsExactly("oncall@example.com");
            assertThat(email.getSubject()).isEqualTo("[FIRING] Zoë Bcc: spy@example.com . QUIT");
            assertThat(email.getHeader("Bcc")).isNull();
            assertThat(email.getHeader("From", ",")).isEqualTo("=?UTF-8?Q?Zo=C3=AB?= <reprise@example.com>");
            assertThat((String) email.getContent())
                    .contains("Zoë", "Top cause: 503", "Chart: http://reprise.invalid/#/route");
        }
    }

    @Test
    void anEmailGoesOverTlsFromTheStart() throws Exception {
        try (MailServer server =
                new MailServer(smtp -> smtp.serverSocketFactory(serverTls).requireAuth())) {
            send(email("smtps://receiver.invalid", server, LOGIN), FIRING);

            assertThat(server.emails).hasSize(1);
        }
    }

    @Test
    void aMailServerWithoutTlsGetsNoPasswordUnlessThatIsAllowed() throws Exception {
        try (MailServer server = new MailServer(smtp -> smtp.requireAuth())) {
            assertThatThrownBy(() -> send(email("smtp://receiver.invalid", server, LOGIN), FIRING))
                    .hasMessageContaining("does not offer STARTTLS");
            assertThat(server.passwordsSeen).isEmpty();

            send(email("smtp://receiver.invalid", server, LOGIN + ", plaintext: true"), FIRING);
            assertThat(server.emails).hasSize(1);
        }
    }

    @Test
    void aMailServersRefusalIsExplained() throws Exception {
        try (MailServer server = startTlsServer()) {
            String receiver = email("smtp://receiver.invalid", server, LOGIN);

            assertThatThrownBy(() -> send(receiver.replace("100%", "99%"), FIRING))
                    .hasMessageContaining("535 to the login");
            assertThatThrownBy(() -> send(receiver.replace(LOGIN, "plaintext: false"), FIRING))
                    .hasMessageContaining("530");
            assertThatThrownBy(() -> send(receiver.replace("to: [", "to: [nobody@example.com, "), FIRING))
                    .hasMessageContaining("553 to the recipient nobody@example.com");
            assertThat(server.recipients).containsExactly("oncall@example.com");
        }
    }

    /** The guard alone, which has no socket. */
    @ParameterizedTest
    @ValueSource(strings = {"169.254.7.7", "::ffff:169.254.7.7", "::169.254.7.7", "64:ff9b::a9fe:707", "fe80::7"})
    void aNameWithALinkLocalAddressAmongItsOwnIsRefused(String literal) {
        AddressGuard guard = new AddressGuard(
                host -> new InetAddress[] {InetAddress.getLoopbackAddress(), InetAddress.getByName(literal)});

        assertThatThrownBy(() -> guard.addressesOf("receiver.invalid")).hasMessageContaining("link-local");
    }

    @ParameterizedTest
    @ValueSource(strings = {"webhook", "alertmanager", "slack", "email"})
    void everyTypeAsksTheGuardFirst(String type) throws Exception {
        lookup = host -> {
            throw new UnknownHostException(host);
        };
        try (Hook hook = new Hook()) {
            assertThatThrownBy(() -> send("type: " + type + ", url: '" + hook.url() + "'", FIRING))
                    .hasMessage("The receiver's host name was not found");
            assertThat(hook.requests).isEmpty();
        }
    }

    private static MailServer startTlsServer() throws Exception {
        return new MailServer(smtp -> smtp.requireTLS()
                .enableTLS()
                .startTlsSocketFactory(serverTls, false)
                .requireAuth());
    }

    private static String email(String host, MailServer server, String more) {
        return "type: email, url: '%s:%d', from: Zoë <reprise@example.com>, to: [oncall@example.com], %s"
                .formatted(host, server.port(), more);
    }

    private void send(String fields, Message message) throws Exception {
        Receiver written = (Receiver) Document.ofFile(("receivers: {r: {" + fields + "}}").getBytes(UTF_8))
                .edits()
                .get(0)
                .entry();
        Instant now = Instant.now();
        new Senders(new AddressGuard(lookup), vertx, trust, "http://reprise.invalid")
                .send(written.over(null), new Parcel(UUID.randomUUID(), "r", message, message.members(), now), now);
    }
}
