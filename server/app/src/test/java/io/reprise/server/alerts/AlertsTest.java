package io.reprise.server.alerts;

import static io.reprise.server.Api.as;
import static io.reprise.server.Api.eventually;
import static io.reprise.server.access.Role.EDITOR;
import static io.reprise.server.access.Role.VIEWER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.server.Api;
import io.reprise.server.TestAgent;
import io.reprise.server.TestClock;
import io.reprise.server.alert.AlertState;
import io.reprise.server.alert.Remembered;
import io.reprise.server.alert.Update;
import io.reprise.server.notify.Hook;
import io.reprise.server.traffic.RouteId;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import io.restassured.path.json.JsonPath;
import io.restassured.response.ValidatableResponse;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AlertsTest {
    @Inject
    TestClock clock;

    @Inject
    AlertStore store;

    @Inject
    IncidentWriter writer;

    private Hook pager;
    private long sequence;

    /** A rule of its own, so that other tests' traffic pages nobody here. */
    @BeforeEach
    void page() throws IOException {
        pager = new Hook();
        Api.apply("""
                receivers: {pager: {url: "%s"}}
                alerts:
                  retry-spike: {except: [paged-*]}
                  paging: {kind: retry-spike, callers: [paged-*], pendingFor: 0s, receivers: [pager]}
                """.formatted(pager.url()));
    }

    @AfterEach
    void stopPaging() {
        Api.apply("alerts: {paging: {kind: retry-spike, enabled: false}}");
        eventually(() -> get("alerts?open=true&rule=paging").body("size()", is(0)));
        eventually(() -> get("notifications?state=pending").body("receiver", not(hasItem("pager"))));
        Api.apply("alerts: {retry-spike: {}}");
        as(EDITOR)
                .delete("/api/v1/policies/alerts/paging?revision="
                        + get("policies/alerts/paging").extract().path("revision"))
                .then()
                .statusCode(204);
        pager.close();
    }

    @Test
    void aNotificationSaysWhatFailsAndWhyAndItsResolutionNamesTheSameAlerts() {
        Api.apply("services: {paged-shop: {calls: {'stock & more': {retries: 1}}}}");
        try (TestAgent shop = TestAgent.of("paged-shop", "a")) {
            report(shop, "stock & more", 80);
            JsonPath firing = message(0);
            assertThat(firing.getString("commonAnnotations.summary"))
                    .isEqualTo("Retries from paged-shop to stock & more are spiking");
            assertThat(firing.getString("commonAnnotations.description"))
                    .contains(
                            "100 calls wanted 80 retries",
                            "Affected: paged-shop",
                            "503 (80)",
                            "changed services.paged-shop");
            assertThat(firing.getString("commonAnnotations.chart_url"))
                    .contains("/#/route?caller=paged-shop&target=stock+%26+more&from=");
            assertThat(firing.getString("commonAnnotations.silence_url"))
                    .endsWith("/#/silences/new?target=stock+%26+more");
            assertThat(firing.getString("commonAnnotations.pause_url")).endsWith("/#/pauses/new?target=stock+%26+more");
            assertThat(store.openStates()).containsEntry(new RouteId("paged-shop", "stock & more"), AlertState.FIRING);

            clock.advance(Duration.ofSeconds(10));
            report(shop, "stock & more", 0);
            JsonPath resolved = message(1);
            assertThat(resolved.getString("status")).isEqualTo("resolved");
            assertThat(resolved.getList("alerts.fingerprint")).isEqualTo(firing.getList("alerts.fingerprint"));
            get("incidents?open=false&service=paged-shop")
                    .body("state", contains("resolved"))
                    .body("[0].notified", contains("pager"));
        }
    }

    @Test
    void aNotificationNamesACanaryOnItsRouteAndEachRevisionOnce() {
        Api.apply("services: {paged-cart: {calls: {tried: {retries: 1}}}, tried: {asTarget: {maxRetries: 2}}}");
        try (TestAgent one = TestAgent.of("paged-cart", "a");
                TestAgent two = TestAgent.of("paged-cart", "b")) {
            eventually(() -> get("agents?service=paged-cart").body("size()", is(2)));
            int elsewhere = startCanary("services: {paged-cart: {calls: {tried-too: {retries: 1}}}}");
            as(EDITOR)
                    .post("/api/v1/canaries/" + elsewhere + "/rollback")
                    .then()
                    .statusCode(200);
            int here = startCanary("services: {paged-cart: {calls: {tried: {retries: 2}}}}");

            report(one, "tried", 80);
            String description = message(0).getString("commonAnnotations.description");
            as(EDITOR).post("/api/v1/canaries/" + here + "/rollback").then().statusCode(200);

            assertThat(description)
                    .contains("started canary " + here + " of paged-cart", "still running")
                    .doesNotContain("canary " + elsewhere + " ")
                    .containsOnlyOnce("changed services.")
                    .contains("changed services.paged-cart and services.tried");
        }
    }

    private static int startCanary(String file) {
        return as(EDITOR)
                .contentType("application/yaml")
                .body(file.getBytes(UTF_8))
                .post("/api/v1/canaries")
                .then()
                .statusCode(200)
                .extract()
                .path("id");
    }

    @Test
    void aWideOutageSaysHowManyAlertsItsNotificationLeavesOut() {
        int silence = as(EDITOR)
                .body(Map.of("target", "popular", "duration", "1h", "comment", "until all have fired"))
                .post("/api/v1/silences")
                .path("id");
        List<TestAgent> callers = IntStream.range(0, 22)
                .mapToObj(i -> TestAgent.of("paged-wide-" + i, "a"))
                .toList();
        try {
            callers.forEach(caller -> report(caller, "popular", 80));
            eventually(() -> get("alerts?rule=paging&target=popular").body("size()", is(22)));
        } finally {
            callers.forEach(TestAgent::close);
        }
        as(EDITOR).post("/api/v1/silences/" + silence + "/end").then().statusCode(200);

        JsonPath firing = message(0);
        assertThat(firing.getList("alerts")).hasSize(20);
        assertThat(firing.getInt("truncatedAlerts")).isEqualTo(2);
    }

    @Test
    void joinedIncidentsAreStoredAsOneThatARestartCanReadAndNothingIsStoredTwice() {
        try (TestAgent edge = TestAgent.of("paged-edge", "a");
                TestAgent middle = TestAgent.of("paged-middle", "a");
                TestAgent lower = TestAgent.of("paged-lower", "a")) {
            report(edge, "paged-middle", 80);
            long first = message(0).getLong("groupLabels.incident");
            report(lower, "paged-leaf", 80);
            long second = message(1).getLong("groupLabels.incident");
            report(middle, "paged-lower", 80);

            eventually(() -> get("incidents/" + second)
                    .body("incident.id", is((int) first))
                    .body("incident.failing", is("paged-leaf"))
                    .body("alerts.caller", containsInAnyOrder("paged-edge", "paged-middle", "paged-lower")));
            get("incidents?service=paged-leaf").body("size()", is(1));
            Remembered.Open stored = writer.load().incidents().stream()
                    .filter(open -> open.incident().id() == first)
                    .findAny()
                    .orElseThrow();
            assertThat(stored.alerts()).hasSize(3);
            assertThat(stored.pages()).hasSize(2);

            writer.save(
                    List.of(new Update(
                            stored.incident(),
                            stored.version(),
                            stored.alerts(),
                            List.of(),
                            stored.pages(),
                            stored.pages(),
                            List.of())),
                    clock.instant());
            get("notifications?incident=" + first).body("size()", is(1));
        }
    }

    @Test
    void aSilencedIncidentNotifiesWhenItsSilenceIsEnded() {
        String team = Api.editorOf("paged-quiet");
        int id = Api.withToken(team)
                .body(Map.of("caller", "paged-quiet", "duration", "1h", "comment", "load test"))
                .post("/api/v1/silences")
                .then()
                .statusCode(201)
                .body("state", is("active"))
                .extract()
                .path("id");
        try (TestAgent agent = TestAgent.of("paged-quiet", "a")) {
            report(agent, "drilled", 80);
            eventually(() -> get("incidents?service=drilled").body("silenced", contains(true)));
            get("incidents?service=drilled").body("[0].notified.size()", is(0));

            Api.withToken(Api.editorOf("others"))
                    .post("/api/v1/silences/" + id + "/end")
                    .then()
                    .statusCode(403);
            Api.withToken(team)
                    .post("/api/v1/silences/" + id + "/end")
                    .then()
                    .body("state", is("ended"))
                    .body("endedBy", is("team"));
            assertThat(message(0).getString("status")).isEqualTo("firing");
        }
        Api.withToken(team).post("/api/v1/silences/" + id + "/end").then().statusCode(409);
        get("silences").body("id", not(hasItem(id)));
        get("silences?history=true").body("id", hasItem(id));
        get("audit?kind=silence").body("text", hasItem(containsString("load test")));
    }

    @Test
    void aScheduledSilenceStartsAndExpiresByTheClock() {
        int id = as(EDITOR)
                .body(Map.of(
                        "target",
                        "planned",
                        "startsAt",
                        clock.instant().plusSeconds(20).toString(),
                        "duration",
                        "20s",
                        "comment",
                        "upgrade"))
                .post("/api/v1/silences")
                .path("id");
        for (String state : List.of("scheduled", "active", "ended")) {
            get("silences?history=true").body("find { it.id == " + id + " }.state", is(state));
            clock.advance(Duration.ofSeconds(20));
        }
    }

    @Test
    void aSilenceThatIsUnclearOrTooWideIsRefused() {
        Map<String, Map<String, String>> byField = Map.of(
                "everything", Map.of("duration", "1h", "comment", "c"),
                "rule", Map.of("rule", "retry-spikes", "duration", "1h", "comment", "c"),
                "target", Map.of("target", "*-db", "duration", "1h", "comment", "c"),
                "duration", Map.of("target", "db", "duration", "31d", "comment", "c"),
                "comment", Map.of("target", "db", "duration", "1h", "comment", " "));
        byField.forEach((field, body) -> as(EDITOR)
                .body(body)
                .post("/api/v1/silences")
                .then()
                .statusCode(422)
                .body("errors.field", contains(field)));
        Api.withToken(Api.editorOf("ours"))
                .body(Map.of("caller", "ours*", "duration", "1h", "comment", "c"))
                .post("/api/v1/silences")
                .then()
                .statusCode(403);
    }

    @Test
    void anUnsavedRuleIsTriedOnHistory() {
        try (TestAgent agent = TestAgent.of("replayed", "a")) {
            agent.report(1, Duration.ofSeconds(30), sample("stock", 15));
            String recently = "/api/v1/backtests?from=" + clock.instant().minusSeconds(300);

            eventually(() -> as(VIEWER)
                    .body(
                            "{\"kind\": \"retry-spike\", \"callers\": [\"replayed\"], \"threshold\": 0.1, \"minCount\": 10, \"pendingFor\": \"0s\"}")
                    .post(recently)
                    .then()
                    .body("stepSeconds", is(1))
                    .body("firings.target", contains("stock")));
            as(VIEWER)
                    .body("{\"threshold\": 2}")
                    .post(recently + "&name=failure-rate")
                    .then()
                    .statusCode(422)
                    .body("errors.field", contains("threshold"));
            as(VIEWER).body("{}").post("/api/v1/backtests?name=brake-on").then().body("possible", is(false));
        }
    }

    @Test
    void everyKindDescribesItsFormAndFiltersAreStrict() {
        get("alert-kinds")
                .body("size()", is(9))
                .body("find { it.kind == 'waiver-expiring' }.fields.key", hasItem("notice"))
                .body("find { it.kind == 'waiver-expiring' }.defaults.notice", is("3d"));
        as(VIEWER).get("/api/v1/alerts?open=yes").then().statusCode(400);
        as(VIEWER).get("/api/v1/incidents/0").then().statusCode(404);
    }

    private void report(TestAgent agent, String target, int retries) {
        agent.report(++sequence, Duration.ZERO, sample(target, retries));
    }

    private static Sample sample(String target, int retries) {
        Counts counts = new Counts()
                .add(Counter.CALLS, 100)
                .add(Counter.ATTEMPTS, 100 + retries)
                .add(Counter.RETRIES, retries);
        return new Sample(target, "", retries == 0 ? counts : counts.addCause("503", retries));
    }

    private JsonPath message(int number) {
        eventually(() -> assertThat(pager.requests).hasSizeGreaterThan(number));
        return pager.requests.get(number).json();
    }

    private static ValidatableResponse get(String path) {
        return as(VIEWER).get("/api/v1/" + path).then().statusCode(200);
    }
}
