package io.reprise.server.notify;

import static io.reprise.server.Api.as;
import static io.reprise.server.Api.eventually;
import static io.reprise.server.access.Role.ADMIN;
import static io.reprise.server.access.Role.EDITOR;
import static io.reprise.server.access.Role.VIEWER;
import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItem;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import io.reprise.launcher.Monitor;
import io.reprise.server.Api;
import io.reprise.server.TestClock;
import io.restassured.response.ValidatableResponse;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class OutboxTest {
    private static final String RECEIVER = "outbox-test";
    private static long lastIncident = 1_000_000;

    @Inject
    Outbox outbox;

    @Inject
    OutboxStore store;

    @Inject
    TestClock clock;

    @Inject
    DataSource database;

    private Hook hook;
    private long incident;

    @BeforeEach
    void start() throws IOException {
        incident = ++lastIncident;
        hook = new Hook();
        set("url: '" + hook.url() + "'");
    }

    @AfterEach
    void stop() {
        as(ADMIN).delete("/api/v1/policies/receivers/" + RECEIVER).then().statusCode(204);
        hook.close();
    }

    @Test
    void aFailedDeliveryIsRetriedUnderOneIdAndTheResolutionWaitsBehindIt() {
        hook.status = 500;
        send(Messages.firing(incident, "cart"));
        send(Messages.resolved(incident, "cart"));
        eventually(() -> notifications().body("lastFailure", contains(null, "The receiver answered 500")));
        status().body("state", equalTo("failing")).body("pending", equalTo(2));

        hook.status = 200;
        eventually(() -> {
            clock.advance(Duration.ofSeconds(1));
            notifications().body("state", contains("delivered", "delivered"));
        });

        assertThat(hook.requests.subList(0, hook.requests.size() - 1))
                .hasSizeGreaterThan(1)
                .extracting(request -> request.header("webhook-id"))
                .containsOnly(hook.requests.get(0).header("webhook-id"))
                .doesNotContain(hook.last().header("webhook-id"));
        assertThat(hook.last().json().getString("status")).isEqualTo("resolved");
        status().body("state", equalTo("working")).body("pending", equalTo(0));
    }

    @Test
    void aDeliveryThatCannotBeRecordedIsNotRepeated() throws SQLException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "alter table notification add constraint unwritable check (attempts = 0 or incident_id <> "
                            + incident + ")");
            try {
                send(Messages.firing(incident, "cart"));
                eventually(() -> assertThat(hook.requests).isNotEmpty());
                await().during(Duration.ofMillis(1200)).until(() -> hook.requests.size() == 1);
            } finally {
                statement.execute("alter table notification drop constraint unwritable");
            }
        }

        eventually(() -> notifications().body("state", contains("delivered")));
        assertThat(hook.requests).hasSize(1);
    }

    @Test
    void aRedirectFailsAndTheMessageCanBeSentAgain() {
        hook.status = 307;
        String resend = resendPathOfAFailed(Messages.firing(incident, "cart"));
        notifications().body("lastFailure", contains(containsString("redirects are not followed")));
        assertThat(hook.requests).hasSize(1);

        hook.status = 200;
        as(EDITOR).post(resend).then().statusCode(403);
        as(ADMIN).post(resend).then().statusCode(200).body("state", equalTo("pending"));

        eventually(() -> notifications().body("state", contains("delivered")));
        as(ADMIN).post(resend).then().statusCode(409).body("code", equalTo("not-failed"));
        as(ADMIN).post("/api/v1/notifications/0/resend").then().statusCode(404);
    }

    @Test
    void aFiringIsNotSentAgainAfterItsResolution() {
        hook.status = 400;
        String resend = resendPathOfAFailed(Messages.firing(incident, "cart"));
        hook.status = 200;
        send(Messages.resolved(incident, "cart"));

        as(ADMIN).post(resend).then().statusCode(409).body("code", equalTo("superseded"));
        eventually(() -> notifications().body("state", contains("delivered", "failed")));
    }

    @Test
    void aTestGivesItsRealOutcomeAndIsAudited() {
        String test = "/api/v1/receivers/" + RECEIVER + "/test";
        status().body("state", equalTo("untried"));
        as(EDITOR).post(test).then().statusCode(403);

        as(ADMIN).post(test).then().body("delivered", equalTo(true));
        hook.status = 404;
        as(ADMIN).post(test).then().body("delivered", equalTo(false)).body("failure", containsString("404"));

        assertThat(hook.requests).hasSize(2);
        status().body("state", equalTo("failing")).body("failure", containsString("404"));
        assertThat(as(ADMIN).get("/api/v1/audit?subject=" + RECEIVER).asString())
                .contains("Sent a test", "Created");
        as(ADMIN).post("/api/v1/receivers/unknown/test").then().statusCode(404);
    }

    @Test
    void onlyWhatWasResolvedIsEverForgotten() {
        send(Messages.firing(incident, "cart"));
        eventually(() -> notifications().body("state", contains("delivered")));
        store.forgetResolvedBefore(clock.instant().plusSeconds(1));
        send(Messages.resolved(incident, "cart"));
        eventually(() -> notifications().body("state", contains("delivered", "delivered")));

        store.forgetResolvedBefore(clock.instant().plusSeconds(1));

        notifications().body("id", empty());
    }

    @Test
    void realAlertmanagerShowsKeepsAndResolvesAnIncident() throws Exception {
        String config = "{route: {receiver: nobody}, receivers: [{name: nobody}]}";
        Path directory = Files.createTempDirectory(Path.of("target"), "alertmanager");
        try (Monitor first = Monitor.alertmanager(directory.resolve("first"), config);
                Monitor restarted = Monitor.alertmanager(directory.resolve("restarted"), config)) {
            set("type: alertmanager, url: '" + first.url() + "'");
            send(Messages.firing(incident, "cart", "orders"));
            eventually(() -> alerts(first)
                    .body("labels.caller", containsInAnyOrder("cart", "orders"))
                    .body("labels.incident", everyItem(equalTo("" + incident)))
                    .body("annotations.summary", everyItem(equalTo("stock is failing"))));
            eventually(() -> notifications().body("state", contains("delivered")));

            set("url: '" + restarted.url() + "'");
            clock.advance(Duration.ofMinutes(1));
            eventually(() -> alerts(restarted).body("labels.caller", containsInAnyOrder("cart", "orders")));

            send(Messages.resolved(incident, "cart", "joined-later"));
            eventually(() -> alerts(restarted).body("labels", empty()));
            eventually(() -> notifications().body("state", contains("delivered", "delivered")));

            clock.advance(Duration.ofMinutes(6));
            eventually(
                    () -> assertThat(store.nextRepeat(RECEIVER, clock.instant().plusSeconds(600)))
                            .isEmpty());
            alerts(restarted).body("labels", empty());

            as(ADMIN).post("/api/v1/receivers/" + RECEIVER + "/test").then().body("delivered", equalTo(true));
            alerts(restarted).body("labels.alertname", hasItem("reprise-test"));
        }
    }

    private String resendPathOfAFailed(Message message) {
        send(message);
        eventually(() -> notifications().body("state", contains("failed")));
        return "/api/v1/notifications/" + notifications().extract().jsonPath().getLong("id[0]") + "/resend";
    }

    private static void set(String fields) {
        Api.apply("receivers: {" + RECEIVER + ": {" + fields + "}}");
    }

    private void send(Message message) {
        QuarkusTransaction.requiringNew().run(() -> outbox.send(RECEIVER, message));
    }

    private ValidatableResponse notifications() {
        return as(ADMIN).get("/api/v1/notifications?incident=" + incident).then();
    }

    private static ValidatableResponse status() {
        return as(VIEWER).get("/api/v1/receivers").then().rootPath("find { it.name == '" + RECEIVER + "' }");
    }

    private static ValidatableResponse alerts(Monitor alertmanager) {
        return given().get(alertmanager.url() + "/api/v2/alerts").then();
    }
}
