package io.reprise.server.revisions;

import static io.reprise.server.Api.apply;
import static io.reprise.server.Api.as;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.server.access.Role;
import io.restassured.response.ValidatableResponse;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RollbackTest {
    private static String file(String service, int retries) {
        return "services: {" + service + ": {calls: {t: {retries: " + retries + "}}}}";
    }

    private static ValidatableResponse get(String path) {
        return as(Role.VIEWER).get("/api/v1/" + path).then();
    }

    private static ValidatableResponse post(String path, Map<String, ?> request) {
        return as(Role.EDITOR).body(request).post("/api/v1/" + path).then();
    }

    private static int retriesOf(String service) {
        return get("explain?target=t&caller=" + service).extract().path("retries");
    }

    @Test
    void anyTwoRevisionsAreDiffedInEitherDirection() {
        int first = apply(file("diffed", 0));
        int other = apply(file("diffed-too", 1));
        apply(file("diffed", 1));
        int last = apply(file("diffed", 2));
        apply(file("diffed", 1));

        get("diff?from=" + first + "&to=" + last).body("entries.name", contains("diffed", "diffed-too"));
        get("diff?kind=service&name=diffed&from=" + last + "&to=" + first)
                .body("entries.fields.flatten().before", contains("2"))
                .body("policies.fields.flatten().after", contains("0"));
        get("diff?from=" + first + "&to=999999").statusCode(404);
        get("revisions?service=diffed-too&service=nobody").body("revision.number", contains(other));
        get("revisions?kind=service&name=diffed&to=2020-01-01T00:00:00Z").body("", empty());
    }

    @Test
    void anUndoIsANewRevisionThatLeavesOthersAloneAndOutlastsTheBadFile() {
        apply(file("undone", 1));
        int bad = apply(file("undone", 0));
        int other = apply(file("bystander", 0));

        post("rollback/plan", Map.of("undo", bad)).body("plan.entries.name", contains("undone"));
        assertThat(retriesOf("undone")).isZero();
        post("rollback", Map.of("undo", bad)).body("revision", equalTo(other + 1));

        assertThat(retriesOf("undone")).isEqualTo(1);
        assertThat(retriesOf("bystander")).isZero();
        post("rollback", Map.of("undo", bad)).statusCode(200).body("revision", nullValue());
        as(Role.EDITOR)
                .contentType("application/yaml")
                .body(file("undone", 0).getBytes(UTF_8))
                .post("/api/v1/apply")
                .then()
                .body("code", equalTo("drift"));
    }

    @Test
    void laterChangesAreDiscardedOnlyOnceSeen() {
        apply(file("busy", 0));
        int bad = apply(file("busy", 1));
        int later = apply(file("busy", 2));

        post("rollback", Map.of("undo", bad))
                .statusCode(409)
                .body("errors[0].cause", containsString("revision " + later));
        post("rollback/plan", Map.of("undo", bad))
                .body("discarded.revision.number", contains(later))
                .body("seen", equalTo(later));
        int unseen = apply("services: {busy: {calls: {u: {}}}}");
        post("rollback", Map.of("undo", bad, "seen", later)).statusCode(409);
        post("rollback", Map.of("undo", bad, "seen", unseen))
                .body("discarded.revision.number", contains(unseen, later));
        assertThat(retriesOf("busy")).isZero();
    }

    @Test
    void changesAreUndoneOneAfterAnotherDownToTheEntrysCreation() {
        int created = apply(file("stacked", 0));
        int changed = apply(file("stacked", 1));

        post("rollback", Map.of("undo", changed)).statusCode(200);
        post("rollback", Map.of("undo", created)).body("changes.action", contains("deleted"));
        post("rollback", Map.of("to", changed, "kind", "service", "name", "stacked"))
                .body("changes.action", contains("created"));
        assertThat(retriesOf("stacked")).isEqualTo(1);
    }

    @Test
    void aRollbackIsValidatedLikeAnySave() {
        int high = apply(file("capped", 2));
        apply("services: {capped: {layer: gateway, calls: {t: {retries: 1}}}}");

        post("rollback", Map.of("to", high, "kind", "service", "name", "capped"))
                .statusCode(403)
                .body("detail", containsString("stored layer"));
        post("rollback", Map.of("to", high, "kind", "service", "name", "misspelt"))
                .body("detail", containsString("did not exist"));
        post("rollback", Map.of("to", high)).statusCode(422);
    }
}
