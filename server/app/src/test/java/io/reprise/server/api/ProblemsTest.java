package io.reprise.server.api;

import static io.reprise.server.Api.as;
import static io.reprise.server.access.Role.ADMIN;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.restassured.response.ValidatableResponse;
import java.io.ByteArrayInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class ProblemsTest {
    private static final String TOKENS = "/api/v1/tokens";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"name": "a", "role":                          | is not valid JSON
            {"name": "a", "role": "viewer", "rol": 1}      | rol: is not a known key; the keys are expiresAt, expiresIn, name
            {"name": "a", "name": "b", "role": "viewer"}   | Duplicate field
            {"role": "viewer"}                             | name: is required
            {"name": null, "role": "viewer"}               | name: is required
            {"name": "a", "role": "owner"}                 | role: must be one of admin, agent, editor, viewer
            {"name": "a", "role": 3}                       | role: must be one of
            {"name": [], "role": "viewer"}                 | name: must be text
            {"name": "a", "role": "viewer"} {}             | must be one JSON object
            null                                           | needs a body
            ''                                             | needs a body
            """)
    void unreadableJsonNamesItsFieldAndCause(String body, String detail) {
        problem(as(ADMIN).body(body).post(TOKENS), 400, "malformed").body("detail", containsString(detail));
    }

    @Test
    void refusedValuesAreListedByField() {
        problem(as(ADMIN).body("{\"name\": \"a\", \"role\": \"AGENT\"}").post(TOKENS), 422, "invalid")
                .body("errors.field", contains("service"))
                .body("errors.cause", contains("is required"));
    }

    @Test
    void requestsThatMatchNoEndpointAreProblemsToo() {
        problem(as(ADMIN).get("/api/v1/nothing"), 404, "not-found");
        problem(as(ADMIN).put(TOKENS), 405, "method-not-allowed");
        problem(as(ADMIN).contentType("text/plain").body("x").post(TOKENS), 415, "unsupported-type");
        problem(as(ADMIN).delete(TOKENS + "/seven"), 400, "malformed");
    }

    @Test
    void aBodyPastTheLimitIsRefusedWhetherOrNotItsLengthIsDeclared() {
        byte[] body = new byte[Bodies.LARGEST + 1];
        problem(as(ADMIN).body(body).post(TOKENS), 413, "too-large");
        problem(as(ADMIN).body(new ByteArrayInputStream(body)).post(TOKENS), 413, "too-large");
    }

    @Test
    void theOpenApiDocumentSaysWhatIsRequiredAndWhatMayBeNull() {
        as(ADMIN)
                .get("/q/openapi?format=json")
                .then()
                .rootPath("components.schemas")
                .body("NewToken.required", containsInAnyOrder("name", "role"))
                .body("NewToken.properties.service.anyOf.type", contains("string", "null"))
                .body("IssuedToken.required", hasItem("secret"))
                .body("Problem.required", hasItem("code"))
                .body("Role.enum", hasItem("viewer"))
                .body("RuleKind.enum", hasItem("retry-spike"))
                .body("OnExhausted.enum", contains("dead-letter", "hold"));
    }

    @Test
    void answersCarryTheContentSecurityPolicyAndAreNotCached() {
        as(ADMIN)
                .get(TOKENS)
                .then()
                .header("Content-Security-Policy", containsString("default-src 'self'"))
                .header("Cache-Control", "no-store");
    }

    private static ValidatableResponse problem(Response response, int status, String code) {
        return response.then()
                .statusCode(status)
                .contentType(Problem.MEDIA_TYPE)
                .body("status", equalTo(status))
                .body("code", equalTo(code));
    }
}
