package io.reprise.server.canaries;

import static io.reprise.server.Api.apply;
import static io.reprise.server.Api.as;
import static io.reprise.server.Api.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.startsWith;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import io.reprise.decision.Reason;
import io.reprise.proto.SnapshotWire;
import io.reprise.proto.v1.LinkProto;
import io.reprise.server.Api;
import io.reprise.server.TestAgent;
import io.reprise.server.TestClock;
import io.reprise.server.access.Role;
import io.reprise.server.agents.ConnectedAgent;
import io.reprise.server.agents.Fleet;
import io.reprise.server.agents.Trials;
import io.reprise.server.traffic.Report;
import io.reprise.snapshot.Snapshot;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import io.restassured.response.ValidatableResponse;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class CanariesTest {
    private final String service = "tried-" + UUID.randomUUID();
    private final Map<String, TestAgent> agents = new HashMap<>();
    private final Map<String, Snapshot> held = new HashMap<>();

    @Inject
    Canaries canaries;

    @Inject
    Runs runs;

    @Inject
    Fleet fleet;

    @Inject
    Trials trials;

    @Inject
    TestClock clock;

    private int base;
    private int id;

    @BeforeEach
    void connect() {
        base = apply(file(2));
        for (String instance : List.of("a", "b", "c")) {
            agents.put(instance, TestAgent.of(service, instance));
        }
        awaitRetries(2, 2, 2);
    }

    @AfterEach
    void disconnect() {
        agents.values().forEach(TestAgent::close);
    }

    private String file(int retries) {
        return "services: {" + service + ": {calls: {t: {retries: " + retries + "}}}}";
    }

    private static ValidatableResponse post(String query, String file) {
        return as(Role.EDITOR)
                .contentType("application/yaml")
                .body(file.getBytes(UTF_8))
                .post("/api/v1/canaries" + query)
                .then();
    }

    private void start(String query) {
        id = post(query, file(0)).statusCode(200).extract().path("id");
    }

    private ValidatableResponse canary() {
        return as(Role.VIEWER).get("/api/v1/canaries/" + id).then();
    }

    private ValidatableResponse end(String how) {
        return as(Role.EDITOR).post("/api/v1/canaries/" + id + "/" + how).then();
    }

    /** Has the agents acknowledge what they are sent, until they hold these retries in any order. */
    private void awaitRetries(Integer... retries) {
        eventually(() -> {
            agents.forEach((instance, agent) -> {
                for (LinkProto.Delivery sent = agent.deliveries.poll(); sent != null; sent = agent.deliveries.poll()) {
                    held.put(instance, SnapshotWire.read(sent.getSnapshot()));
                    agent.answer(sent, "");
                }
            });
            assertThat(held.values())
                    .map(snapshot -> snapshot.routeTo("t", null)
                            .rule()
                            .at(clock.instant())
                            .retries())
                    .containsExactlyInAnyOrder(retries);
            assertThat(fleet.connected(service)).hasSize(3).allMatch(ConnectedAgent::current);
        });
    }

    private String member() {
        return fleet.connected(service).stream()
                .filter(agent -> agent.canary() != null)
                .findAny()
                .orElseThrow()
                .instance();
    }

    /** Two minutes of traffic, in which one agent fails so many calls of each hundred. */
    private void traffic(String failing, int failures) {
        Instant start = clock.instant();
        for (int second = 5; second < 120; second += 5) {
            for (String instance : agents.keySet()) {
                Counts counts = new Counts()
                        .add(Counter.CALLS, 100)
                        .add(Counter.ATTEMPTS, 100)
                        .add(Counter.TIMED, 100)
                        .add(Reason.RETRIES_USED_UP, instance.equals(failing) ? failures : 0);
                runs.count(new Report(
                        service,
                        instance,
                        second,
                        start.plusSeconds(second),
                        Duration.ZERO,
                        List.of(new Sample("t", "", counts))));
            }
        }
        clock.advance(Duration.ofMinutes(2));
        canaries.review();
    }

    @Test
    void aWorseCanaryRollsItselfBack() {
        start("?promoteAfter=1s");
        awaitRetries(0, 2, 2);
        canary().body("agents.holding", equalTo(1));

        traffic(member(), 20);

        canary().body("state", equalTo("rolled_back"))
                .body("ended.author", equalTo("server"))
                .body("assessment.verdict", equalTo("worse"));
        awaitRetries(2, 2, 2);
        end("promote").statusCode(409);
        as(Role.VIEWER)
                .get("/api/v1/audit?kind=canary&subject=" + service)
                .then()
                .body("text", contains(containsString("20.00% of calls fail"), startsWith("Started")));
    }

    @Test
    void aManualCanaryIsOnlyFoundWorseAndIsEndedByItsOwnTeam() {
        start("?autoRollback=false");
        awaitRetries(0, 2, 2);
        traffic(member(), 20);
        canary().body("state", equalTo("running")).body("assessment.verdict", equalTo("worse"));

        for (String how : List.of("promote", "rollback")) {
            Api.withToken(Api.editorOf("another"))
                    .post("/api/v1/canaries/" + id + "/" + how)
                    .then()
                    .statusCode(403);
        }
        end("rollback").body("state", equalTo("rolled_back"));
        awaitRetries(2, 2, 2);
    }

    @Test
    void promotionWaitsForItsTimeAndForDataFromAgentsThatHoldTheCanary() {
        start("?promoteAfter=1m");
        traffic("nobody", 0);
        canary().body("state", equalTo("running")).body("assessment.verdict", equalTo("too_little_data"));

        awaitRetries(0, 2, 2);
        traffic("nobody", 0);

        canary().body("state", equalTo("promoted")).body("revision", equalTo(base + 1));
        awaitRetries(0, 0, 0);
        eventually(() -> assertThat(fleet.connected(service))
                .allMatch(agent -> agent.canary() == null && agent.revision() == base + 1));
    }

    @Test
    void theSameAgentHoldsItAfterAReconnectAndWhenItIsTakenUpFromTheDatabase() {
        start("");
        awaitRetries(0, 2, 2);
        String member = member();

        trials.remove(service);
        awaitRetries(2, 2, 2);
        QuarkusTransaction.requiringNew().run(() -> runs.read(true));
        agents.put(member, TestAgent.of(service, member)).close();
        held.remove(member);

        awaitRetries(0, 2, 2);
        assertThat(member()).isEqualTo(member);
        end("promote").body("state", equalTo("promoted"));
    }

    @Test
    void aSaveMeanwhileSupersedesItAndIsNeverOverwritten() {
        start("");
        awaitRetries(0, 2, 2);

        int fix = apply(file(1));

        end("promote").statusCode(409);
        awaitRetries(1, 1, 1);
        canary().body("state", equalTo("superseded")).body("revision", equalTo(fix));
    }

    @Test
    void pausesAndCeilingsBindItAndPausedCallsAreNotCompared() {
        apply(file(0));
        id = post(
                        "?promoteAfter=1s",
                        "services: {" + service + ": {calls: {t: {retries: 2}, " + service + "-db: {retries: 2}}}}")
                .statusCode(200)
                .extract()
                .path("id");
        awaitRetries(2, 0, 0);

        apply("services: {" + service + "-db: {asTarget: {maxRetries: 1}}}");
        as(Role.EDITOR)
                .body(Map.of("caller", service, "duration", "3m", "reason", "a drill"))
                .post("/api/v1/pauses");

        eventually(() -> {
            awaitRetries(2, 0, 0);
            Snapshot snapshot = held.get(member());
            assertThat(snapshot.pauses()).hasSize(1);
            assertThat(snapshot.routeTo(service + "-db", null)
                            .rule()
                            .at(clock.instant())
                            .retries())
                    .isEqualTo(1);
        });
        traffic(member(), 20);
        canary().body("assessment.verdict", equalTo("too_little_data"));
        end("promote").statusCode(422);
        end("rollback").statusCode(200);
        clock.advance(Duration.ofMinutes(1));
    }

    @Test
    void whatCannotWorkIsRefused() {
        post("", file(2)).body("code", equalTo("unfit-for-canary"));
        post("", file(0) + "\ntemplates: {also: {retries: 1}}").body("detail", containsString("template 'also'"));
        post("", file(9)).body("errors[0].cause", containsString("cap of 2"));
        post("?percent=100", file(0)).statusCode(422);
        post("?period=5", file(0)).statusCode(422);
        post("", "services: {agentless: {defaults: {retries: 0}}}").body("code", equalTo("too-few-agents"));

        id = as(Role.EDITOR)
                .body("{\"calls\": {\"t\": {\"retries\": 0}}}")
                .post("/api/v1/canaries/services/" + service + "?revision=" + base)
                .path("id");
        post("", file(1)).body("code", equalTo("canary-running"));
        end("promote").statusCode(200);
        post("", file(1)).body("code", equalTo("drift"));
    }
}
