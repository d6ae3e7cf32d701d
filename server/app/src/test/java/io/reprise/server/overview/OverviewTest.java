package io.reprise.server.overview;

import static io.reprise.server.Api.as;
import static io.reprise.server.Api.eventually;
import static io.reprise.server.access.Role.ADMIN;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.decision.Reason;
import io.reprise.policy.Layer;
import io.reprise.server.Api;
import io.reprise.server.TestAgent;
import io.reprise.snapshot.Declaration;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import io.restassured.response.ValidatableResponse;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class OverviewTest {
    private static ValidatableResponse get(String path) {
        return as(ADMIN).get("/api/v1/" + path).then();
    }

    @Test
    void writtenAndDiscoveredRoutesAreJoinedAndSilenceIsNotZero() {
        Api.apply("services: {listed: {calls: {listed-mail: {retries: 1}}}, unseen: {calls: {listed: {}}}}");
        try (TestAgent agent = TestAgent.of("listed", "a", new Declaration("listed-db", Layer.DATABASE))) {
            Counts counts = new Counts().add(Counter.CALLS, 4).add(Reason.BREAKER, 1);
            agent.report(1, Duration.ofSeconds(1), new Sample("listed-db", "", counts));

            eventually(() -> get("map")
                    .body("services.find { it.name == 'listed-db' }?.layer", equalTo("database"))
                    .body("routes.find { it.target == 'listed-db' }?.load?.refusedBy", contains("breaker"))
                    .body("routes.findAll { it.caller == 'unseen' }.target", contains("listed"))
                    .body("routes.find { it.caller == 'unseen' }?.load", nullValue()));
            get("services/listed")
                    .body("service.agents", equalTo(1))
                    .body("routes.route.target", contains("listed-db", "listed-mail", "listed"))
                    .body("routes.written", contains(false, true, true))
                    .body("routes.retries", contains(0, 1, 2))
                    .body("routes[0].route.load.calls", greaterThan(0f))
                    .body("routes[1].route.load.calls", equalTo(0f));
        }
        get("services/never-named").statusCode(404);
    }

    @Test
    void aPauseOfACallerMarksItsRoutesButNotItsBackgroundWork() {
        Api.apply("services: {held: {calls: {held-api: {}, held-queue: {}}}, held-queue: {layer: background}}");
        int pause = as(ADMIN)
                .body(Map.of("caller", "held", "duration", "1m", "reason", "test"))
                .post("/api/v1/pauses")
                .path("pause.id");
        try {
            eventually(() -> get("map").body("routes.findAll { it.caller == 'held' }.paused", contains(true, false)));
            get("route?caller=held&target=held-api")
                    .body("route.paused", equalTo(true))
                    .body("retries", equalTo(0));
        } finally {
            as(ADMIN).body(Map.of("reason", "done")).post("/api/v1/pauses/" + pause + "/resume");
        }
    }

    @Test
    void namesAreFoundByEveryWordWithTheShortestFirst() {
        Api.apply("services: {a-long-Quill: {calls: {inkwell: {}}}, quill: {calls: {inkwell: {}, paper: {}}}}");

        get("names?search=QUILL&limit=1").body("services", contains("quill"));
        get("names?search=quill > inkw")
                .body("services", empty())
                .body("routes.caller", contains("quill", "a-long-Quill"));
        get("names?search=" + "a".repeat(1001)).statusCode(422);
    }

    @Test
    void agentsAreFilteredAndPagedWithTheWorstFirst() throws Exception {
        try (TestAgent holding = TestAgent.of("paged", "a-holds");
                TestAgent silent = TestAgent.of("paged", "b-silent");
                TestAgent refusing = TestAgent.of("paged", "c-refuses")) {
            holding.answer(holding.nextDelivery(), "");
            silent.nextDelivery();
            refusing.answer(refusing.nextDelivery(), "too new");

            eventually(() -> get("agents/search?service=paged")
                    .body("agents.instance", contains("c-refuses", "b-silent", "a-holds")));
            get("agents/search?service=paged&offset=1&limit=1").body("agents.instance", contains("b-silent"));
            get("agents/search?search=paged HOLDS").body("agents.instance", contains("a-holds"));
            get("agents/search?service=paged&standing=rejecting")
                    .body("agents.rejection.cause", contains("too new"))
                    .body("behind", equalTo(1));
            get("agents?service=paged").body("size()", equalTo(3));
        }
    }
}
