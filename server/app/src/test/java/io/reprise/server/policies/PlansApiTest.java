package io.reprise.server.policies;

import static io.reprise.server.Api.as;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.server.Api;
import io.reprise.server.TestAgent;
import io.reprise.server.access.Role;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.snapshot.Declaration;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import io.restassured.response.ValidatableResponse;
import io.restassured.specification.RequestSpecification;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PlansApiTest {
    @Inject
    Policies policies;

    @Inject
    CatalogStore store;

    private static ValidatableResponse post(RequestSpecification request, String path, String yaml) {
        return request.contentType("application/yaml")
                .body(yaml.getBytes(UTF_8))
                .post("/api/v1/" + path)
                .then();
    }

    private static String file(String service, int retries) {
        return "services:\n  %s:\n    calls:\n      %s-target: {retries: %d}\n".formatted(service, service, retries);
    }

    private static void fix(String service, int revision, int retries) {
        as(Role.ADMIN)
                .queryParams("revision", revision, "comment", "on call")
                .body(Map.of("calls", Map.of(service + "-target", Map.of("retries", retries))))
                .put("/api/v1/policies/services/" + service)
                .then()
                .statusCode(200)
                .body("lastChange.source", is("edit"))
                .body("fileManaged", is(true));
    }

    @Test
    void aViewersPlanCountsLiveAgentsAndTheirRoutesAndSavesNothing() throws Exception {
        try (TestAgent agent = TestAgent.of("planned", "1", new Declaration("planned-target", null))) {
            agent.nextSnapshot();

            post(as(Role.VIEWER), "plan", "services: {planned-target: {asTarget: {maxRetries: 0}}}")
                    .body("changed", is(true))
                    .body("agents.service", contains("planned"))
                    .body("loads[0].before.attempts", is(3))
                    .body("loads[0].after.attempts", is(1));
        }
        post(as(Role.VIEWER), "plan", file("planned", 3)).statusCode(200).body("refusals.line", contains(4));
        post(as(Role.VIEWER), "plan", "services: {planned: {calls: {t: {retryOn: [400]}}}}")
                .body("findings.target", hasItem("t"));
        post(as(Role.VIEWER), "plan", "services: [").statusCode(422);
        assertThat(policies.catalog().services()).doesNotContainKeys("planned", "planned-target");
    }

    @Test
    void retriesAddUpOnceTheServiceInBetweenReportsThatItHonoursMarks() {
        String chain = "services: {marking: {calls: {marked: {}}}, marked: {calls: {marked-leaf: {}}}}";
        String attempts = "loads.find { it.target == 'marked-leaf' }.after.attempts";
        post(as(Role.VIEWER), "plan", chain).body(attempts, is(9));

        try (TestAgent agent = TestAgent.of("marked", "1")) {
            agent.report(1, Duration.ZERO, new Sample(Sample.INBOUND, "", new Counts().add(Counter.CALLS, 1)));

            Api.eventually(() -> post(as(Role.VIEWER), "plan", chain).body(attempts, is(5)));
        }
    }

    @Test
    void aFileUndoesAFixOnlyWhenToldToAndTheDatabaseRemembersTheFix() {
        fix("drifting", Api.apply(file("drifting", 2)), 0);
        EntryId id = new EntryId(Kind.SERVICE, "drifting");
        assertThat(store.load().provenance(id)).isEqualTo(policies.catalog().provenance(id));

        post(as(Role.VIEWER), "plan", file("drifting", 2)).body("drift.author", contains("admin"));
        post(as(Role.EDITOR), "apply", file("drifting", 2))
                .statusCode(409)
                .body("code", is("drift"))
                .body("errors[0].line", is(4))
                .body("errors[0].cause", containsString("was set to 0 by admin"));
        post(as(Role.EDITOR), "apply?overwrite=true", file("drifting", 2))
                .body("overwritten.comment", contains("on call"));
        post(as(Role.EDITOR), "apply", file("drifting", 1)).statusCode(200);
    }

    @Test
    void onlyAFileFromTheServicesOwnEditorCatchesUpWithAFix() {
        fix("caught", Api.apply(file("caught", 2)), 0);
        String stranger = as(Role.ADMIN)
                .body(Map.of("name", "stranger", "role", "editor", "services", List.of("another")))
                .post("/api/v1/tokens")
                .path("secret");

        post(Api.withToken(stranger), "apply", file("caught", 0)).statusCode(200);
        post(Api.withToken(stranger), "apply?overwrite=true", file("caught", 1)).statusCode(403);
        post(as(Role.EDITOR), "apply", file("caught", 1)).statusCode(409);

        post(as(Role.EDITOR), "apply", file("caught", 0)).body("revision", nullValue());
        assertThat(store.load().provenance(new EntryId(Kind.SERVICE, "caught")).outside())
                .isEmpty();
        post(as(Role.EDITOR), "apply", file("caught", 1)).statusCode(200);
    }

    @Test
    void anApplyBoundToAPlanIsRefusedOnlyIfItsOwnEntriesOrItsFileMoved() {
        Api.apply(file("bound", 2));
        String stale = post(as(Role.VIEWER), "plan", file("bound", 0)).extract().path("id");
        Api.apply(file("bound", 1));
        String fresh = post(as(Role.VIEWER), "plan", file("bound", 0)).extract().path("id");
        Api.apply(file("bound-apart", 1));

        post(as(Role.EDITOR), "apply?plan=" + stale, file("bound", 0))
                .statusCode(409)
                .body("errors.field", contains("services.bound"));
        post(as(Role.EDITOR), "apply?plan=" + fresh, file("bound", 2)).body("code", is("stale-plan"));
        post(as(Role.EDITOR), "apply?plan=typo", file("bound", 0)).statusCode(422);
        post(as(Role.EDITOR), "apply?plan=" + fresh, file("bound", 0)).body("changes.name", contains("bound"));
        post(as(Role.EDITOR), "apply?plan=" + fresh, file("bound", 0)).body("changes", empty());
    }

    @Test
    void aPlanDoesNotConfirmAGuessAtASecret() {
        String receiver = "receivers: {guessed: {url: 'http://localhost/%s'}}";
        Api.apply(receiver.formatted("right"));

        assertThat(post(as(Role.EDITOR), "plan", receiver.formatted("right"))
                        .statusCode(403)
                        .extract()
                        .asString())
                .isEqualTo(post(as(Role.EDITOR), "plan", receiver.formatted("wrong"))
                        .extract()
                        .asString());
    }

    @Test
    void aDraftIsPlannedAndGoesToYamlAndBack() {
        Api.apply(file("drafted", 1));
        String draft = "drafts/service/drafted/";

        post(as(Role.VIEWER), draft + "plan", "{\"calls\": {\"drafted-target\": {\"retries\": 0}}}")
                .body("policies[0].fields[0].after", is("0"));
        as(Role.VIEWER)
                .get("/api/v1/" + draft + "deletion-plan")
                .then()
                .body("entries.action", contains("deleted"))
                .body("loads[0].after", nullValue());
        as(Role.VIEWER)
                .get("/api/v1/drafts/template/never-stored/deletion-plan")
                .then()
                .statusCode(404);

        String yaml = post(as(Role.VIEWER), draft + "yaml", "{\"calls\": {\"t\": {\"retries\": 3}}}")
                .extract()
                .path("yaml");
        assertThat(yaml).isEqualTo("calls:\n  t:\n    retries: 3\n");
        post(as(Role.VIEWER), draft + "parse", yaml)
                .body("entry.calls.t.retries", is(3))
                .body("errors.line", contains(3));
        post(as(Role.VIEWER), draft + "parse", "hosts: [h]\ncals: {}\n")
                .body("entry", nullValue())
                .body("errors.line", contains(2));
        post(as(Role.VIEWER), draft + "yaml", "{\"defaults\": {\"retryWindow\": \"5\"}}")
                .statusCode(422);
    }
}
