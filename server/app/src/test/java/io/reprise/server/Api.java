package io.reprise.server;

import static io.restassured.RestAssured.given;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.reprise.server.access.Role;
import io.restassured.http.ContentType;
import io.restassured.path.json.JsonPath;
import io.restassured.specification.RequestSpecification;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;

/** Authenticated requests to the server under test. Bodies are JSON unless a test sets another type. */
public final class Api {
    public static final String ADMIN_TOKEN = "the-admin-token-of-the-tests";

    private Api() {}

    /** A request from a token named after its role: "admin", "editor" or "viewer". */
    public static RequestSpecification as(Role role) {
        return withToken(role == Role.ADMIN ? ADMIN_TOKEN : issue(role).getString("secret"));
    }

    public static RequestSpecification withToken(String secret) {
        return given().header("Authorization", "Bearer " + secret).contentType(ContentType.JSON);
    }

    /** A new token: {@code secret} and {@code token.id}. */
    public static JsonPath issue(Role role) {
        String name = role.name().toLowerCase(Locale.ROOT);
        return role == Role.AGENT ? issueAgent("some-service") : issue(Map.of("name", name, "role", name));
    }

    public static JsonPath issueAgent(String service) {
        return issue(Map.of("name", service, "role", "agent", "service", service));
    }

    /** The secret of a new token for an editor of only these services. */
    public static String editorOf(String... services) {
        return issue(Map.of("name", "team", "role", "editor", "services", services))
                .getString("secret");
    }

    /** Applies a policy file as an admin, and returns the number of the revision it made, if any. */
    public static Integer apply(String file) {
        return as(Role.ADMIN)
                .contentType("application/yaml")
                .body(file.getBytes(UTF_8))
                .post("/api/v1/apply?overwrite=true&prune=true")
                .then()
                .log()
                .ifValidationFails()
                .statusCode(200)
                .extract()
                .path("revision");
    }

    /** Repeats assertions until they hold, for what the server does in the background. */
    public static void eventually(ThrowingRunnable assertions) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(25))
                .atMost(Duration.ofSeconds(15))
                .untilAsserted(assertions);
    }

    public static JsonPath issue(Map<String, ?> token) {
        return as(Role.ADMIN)
                .body(token)
                .post("/api/v1/tokens")
                .then()
                .statusCode(201)
                .extract()
                .jsonPath();
    }
}
