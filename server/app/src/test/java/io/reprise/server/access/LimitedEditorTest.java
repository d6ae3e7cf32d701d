package io.reprise.server.access;

import static io.reprise.server.Api.apply;
import static io.reprise.server.Api.as;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.server.Api;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class LimitedEditorTest {
    private String token;

    @BeforeEach
    void signIn() {
        token = Api.editorOf("ours");
    }

    private RequestSpecification team() {
        return Api.withToken(token).basePath("/api/v1");
    }

    private Response send(String path, String file) {
        return team().contentType("application/yaml").body(file.getBytes(UTF_8)).post(path);
    }

    private static Map<String, Object> pause(String field, Object value) {
        return Map.of(field, value, "duration", "1m", "reason", "a drill");
    }

    @Test
    void everyWayToChangeAnotherServiceOrSomethingSharedIsRefused() {
        int revision = apply("services: {theirs: {calls: {t: {retries: 1}}}}\ntemplates: {theirs: {retries: 1}}");
        int paused = as(Role.EDITOR)
                .body(pause("caller", "theirs"))
                .post("/api/v1/pauses")
                .path("pause.id");
        String theirs = "services: {theirs: {calls: {t: {retries: 0}}}}";

        List<Response> answers = List.of(
                send("apply", theirs),
                send("apply", "templates: {new: {retries: 1}}"),
                send("canaries", theirs),
                team().body("{}").post("canaries/services/theirs?revision=" + revision),
                team().body("{}").put("policies/services/theirs?revision=" + revision),
                team().delete("policies/services/theirs?revision=" + revision),
                team().body("{}").put("policies/templates/theirs?revision=" + revision),
                team().delete("policies/templates/theirs?revision=" + revision),
                team().body("{}").put("policies/alerts/retry-spike"),
                team().body(Map.of("undo", revision)).post("rollback"),
                team().body(pause("caller", "theirs")).post("pauses"),
                team().body(pause("target", "theirs")).post("pauses"),
                team().body(pause("everything", true)).post("pauses"),
                team().body(Map.of("reason", "why not")).post("pauses/" + paused + "/resume"),
                team().delete("discovered/theirs"));

        as(Role.EDITOR)
                .body(Map.of("reason", "done"))
                .post("/api/v1/pauses/" + paused + "/resume")
                .then()
                .statusCode(200);
        assertThat(answers)
                .allSatisfy(answer -> answer.then().statusCode(403).body("detail", containsString("limited to")));
    }

    @Test
    void aHostCannotDrawAnotherServicesCallsUnderItsPolicies() {
        token = Api.editorOf("taker");
        apply("services: {neighbour: {hosts: [neighbour.example], calls: {unlisted: {retries: 0}}}}");

        for (String host : List.of("neighbour", "neighbour.example:443", "unlisted")) {
            send("apply", "services: {taker: {hosts: ['" + host + "'], asTarget: {idempotency: keyed}}}")
                    .then()
                    .statusCode(403)
                    .body("detail", containsString("may not add the host " + host));
        }
        for (String hosts : List.of("[taker.example]", "[taker.example, 'taker.example:443', taker]", "[]")) {
            send("apply", "services: {taker: {hosts: " + hosts + "}}").then().statusCode(200);
        }
    }

    @Test
    void itsOwnServiceIsItsToChange() {
        team().get("session").then().body("services", contains("ours"));
        int revision =
                send("apply", "services: {ours: {calls: {t: {retries: 1}}}}").path("revision");
        team().body(Map.of("undo", revision)).post("rollback").then().statusCode(200);
        int paused = team().body(pause("caller", "ours")).post("pauses").path("pause.id");
        team().body(Map.of("reason", "done"))
                .post("pauses/" + paused + "/resume")
                .then()
                .statusCode(200);
    }

    @Test
    void aLimitThatWouldMeanNothingIsRefused() {
        for (Map<String, ?> request : List.of(
                Map.of("name", "x", "role", "editor", "services", List.of()),
                Map.of("name", "x", "role", "admin", "services", List.of("ours")))) {
            as(Role.ADMIN).body(request).post("/api/v1/tokens").then().statusCode(422);
        }
    }
}
