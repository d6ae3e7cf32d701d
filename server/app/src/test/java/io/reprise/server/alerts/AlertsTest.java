package io.reprise.server.alerts;

import static io.reprise.server.Api.as;
import static io.reprise.server.Api.eventually;
import static io.reprise.server.access.Role.ADMIN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import io.quarkus.test.junit.QuarkusTest;
import io.reprise.server.Api;
import io.reprise.server.TestAgent;
import io.reprise.server.TestClock;
import io.reprise.server.spike.AlertState;
import io.reprise.server.traffic.RouteId;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import io.restassured.path.json.JsonPath;
import io.restassured.response.ValidatableResponse;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AlertsTest {
    private static final byte[] KEY = "thirty-two bytes to sign things!".getBytes(UTF_8);
    private static final String PRIVATE_PATH = "/private-path";

    @Inject
    TestClock clock;

    @Inject
    AlertStore store;

    private final BlockingQueue<Received> received = new LinkedBlockingQueue<>();
    private HttpServer receiver;
    private volatile int answer = 204;

    @BeforeEach
    void startReceiver() throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", exchange -> {
            int status = answer;
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            received.add(new Received(exchange.getRequestHeaders(), body));
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });
        receiver.start();
    }

    /** Switching the rule off closes what a test left open. */
    @AfterEach
    void stopReceiver() {
        Api.apply("alerts: {retry-spike: {enabled: false}}");
        eventually(() -> assertThat(store.openStates()).isEmpty());
        Api.apply("alerts: {retry-spike: {}}");
        receiver.stop(0);
    }

    @Test
    void aSpikeFiresAndResolvesToASignedWebhook() throws Exception {
        sendTo("signed");
        try (TestAgent agent = spike("spiking")) {
            Received firing = next();
            assertThat(firing.json().getString("version")).isEqualTo("4");
            assertThat(firing.json().getString("status")).isEqualTo("firing");
            assertThat(firing.json().getString("alerts[0].labels.caller")).isEqualTo("spiking");
            assertThat(firing.json().getString("alerts[0].annotations.description"))
                    .contains("100 calls", "80 retries", "503");
            assertThat(firing.header("webhook-signature")).isEqualTo(signatureOf(firing));
            assertThat(store.openStates()).containsEntry(new RouteId("spiking", "stock"), AlertState.FIRING);

            recover(agent);
            Received resolved = next();
            assertThat(resolved.json().getString("status")).isEqualTo("resolved");
            assertThat(resolved.json().getString("alerts[0].fingerprint"))
                    .isEqualTo(firing.json().getString("alerts[0].fingerprint"));
            assertThat(resolved.header("webhook-id")).isNotEqualTo(firing.header("webhook-id"));
            as(ADMIN)
                    .get("/api/v1/alerts?open=false&limit=1")
                    .then()
                    .body("caller", contains("spiking"))
                    .body("state", contains("resolved"));
        }
    }

    @Test
    void aFailedDeliveryIsRetriedUnderOneIdAndTheResolutionWaitsBehindIt() throws Exception {
        answer = 500;
        sendTo("flaky");
        try (TestAgent agent = spike("ordered")) {
            Received first = next();
            recover(agent);
            eventually(() -> notifications("flaky")
                    .body("state", contains("pending", "pending"))
                    .body("lastFailure", contains(null, "The receiver answered 500")));

            answer = 200;
            clock.advance(Duration.ofMinutes(2));
            eventually(() -> notifications("flaky").body("state", contains("delivered", "delivered")));
            assertThat(received.stream().limit(received.size() - 1L))
                    .isNotEmpty()
                    .allSatisfy(again -> assertThat(again.header("webhook-id")).isEqualTo(first.header("webhook-id")));
            assertThat(received)
                    .last()
                    .satisfies(
                            last -> assertThat(last.json().getString("status")).isEqualTo("resolved"));
        }
    }

    @Test
    void aRedirectIsNotFollowed() {
        answer = 307;
        sendTo("moved");
        try (TestAgent agent = spike("redirected")) {
            eventually(() -> notifications("moved")
                    .body("state", contains("failed"))
                    .body("lastFailure", contains(containsString("redirects are not followed"))));
            assertThat(received).hasSize(1);
            as(ADMIN).get("/api/v1/notifications?state=failed&limit=1").then().body("receiver", contains("moved"));
        }
    }

    @Test
    void aReceiverThatHangsUpIsShownWithoutItsUrl() {
        receiver.createContext(PRIVATE_PATH, exchange -> exchange.close());
        sendTo("rude");
        try (TestAgent agent = spike("unheard")) {
            eventually(() -> notifications("rude").body("lastFailure", contains(containsString("The request failed"))));
            assertThat(as(ADMIN).get("/api/v1/notifications").asString()).doesNotContain(PRIVATE_PATH, "127.0.0.1");
        }
        as(ADMIN).get("/api/v1/notifications?incident=0").then().body("size()", equalTo(0));
    }

    @Test
    void aFilterThatIsNotUnderstoodIsRefused() {
        as(ADMIN).get("/api/v1/alerts?open=yes").then().statusCode(400).body("detail", containsString("false, true"));
        as(ADMIN).get("/api/v1/notifications?state=lost").then().statusCode(400);
    }

    private void sendTo(String name) {
        Api.apply("""
                receivers:
                  %1$s: {type: webhook, url: "http://127.0.0.1:%2$d%3$s", secret: "whsec_%4$s"}
                alerts:
                  retry-spike: {receivers: [%1$s]}
                """.formatted(
                        name,
                        receiver.getAddress().getPort(),
                        PRIVATE_PATH,
                        Base64.getEncoder().encodeToString(KEY)));
    }

    private static TestAgent spike(String service) {
        TestAgent agent = TestAgent.of(service, "a");
        Counts counts =
                new Counts().add(Counter.CALLS, 100).add(Counter.RETRIES, 80).addCause("503", 80);
        agent.report(1, Duration.ZERO, new Sample("stock", "", counts));
        return agent;
    }

    private void recover(TestAgent agent) {
        clock.advance(Duration.ofSeconds(10));
        agent.report(2, Duration.ZERO, new Sample("stock", "", new Counts().add(Counter.CALLS, 100)));
    }

    private static ValidatableResponse notifications(String receiver) {
        return as(ADMIN).get("/api/v1/notifications").then().rootPath("findAll { it.receiver == '" + receiver + "' }");
    }

    private Received next() throws InterruptedException {
        Received next = received.poll(15, SECONDS);
        assertThat(next).as("a webhook").isNotNull();
        return next;
    }

    private static String signatureOf(Received message) throws Exception {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(KEY, "HmacSHA256"));
        String signed = message.header("webhook-id") + "." + message.header("webhook-timestamp") + "." + message.body();
        return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(signed.getBytes(UTF_8)));
    }

    private record Received(Headers headers, String body) {
        String header(String name) {
            return headers.getFirst(name);
        }

        JsonPath json() {
            return JsonPath.from(body);
        }
    }
}
