package io.reprise.server.access;

import static io.reprise.server.Api.as;
import static io.restassured.RestAssured.given;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import io.reprise.server.Api;
import io.reprise.server.TestAgent;
import io.reprise.server.TestClock;
import io.restassured.http.ContentType;
import io.restassured.path.json.JsonPath;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuarkusTest
class AccessTest {
    private static final String SESSION = "/api/v1/session";

    @Inject
    TestClock clock;

    @Inject
    Tokens tokens;

    @Inject
    EntityManager database;

    @Test
    void aSecretIsShownOnceAndNeverStored() throws IOException {
        JsonPath issued = Api.issue(Role.EDITOR);
        String secret = issued.getString("secret");
        String session = sessionOf(secret);

        assertThat(as(Role.ADMIN).get("/api/v1/tokens").asString())
                .contains(issued.getString("token.id"))
                .doesNotContain(secret, Secrets.hash(secret));
        try (InputStream everyTable =
                new GZIPInputStream(as(Role.ADMIN).post("/api/v1/backup").asInputStream())) {
            assertThat(new String(everyTable.readAllBytes(), UTF_8))
                    .contains(Secrets.hash(secret))
                    .doesNotContain(secret, session);
        }
    }

    @Test
    void aPastedTokenSignsInToAStrictHttpOnlyCookie() {
        Response response = signIn("token", " " + Api.issue(Role.VIEWER).getString("secret") + "\n");

        assertThat(response.header("Set-Cookie"))
                .containsIgnoringCase("HttpOnly")
                .contains("SameSite=Strict");
        browser(response.cookie(Sessions.COOKIE)).get(SESSION).then().body("role", equalTo("viewer"));
    }

    @Test
    void unknownAndAgentTokensCannotSignIn() {
        signIn("token", "guess").then().statusCode(401).header("WWW-Authenticate", "Bearer");
        signIn("token", Api.issue(Role.AGENT).getString("secret")).then().statusCode(403);
    }

    @Test
    void aCookieAloneChangesNothing() {
        String session = sessionOf(Api.issue(Role.ADMIN).getString("secret"));
        Map<String, String> token = Map.of("name", "ci", "role", "viewer");

        given().cookie(Sessions.COOKIE, session)
                .contentType(ContentType.JSON)
                .body(token)
                .post("/api/v1/tokens")
                .then()
                .statusCode(403)
                .body("code", equalTo("csrf"));
        browser(session).body(token).post("/api/v1/tokens").then().statusCode(201);
    }

    @Test
    void aSessionEndsOnSigningOutAndWithAge() {
        String secret = Api.issue(Role.VIEWER).getString("secret");
        String left = sessionOf(secret);
        String kept = sessionOf(secret);

        browser(left).delete(SESSION).then().statusCode(204);
        browser(left).get(SESSION).then().statusCode(401);
        browser(kept).get(SESSION).then().statusCode(200);
        clock.advance(Duration.ofHours(24));
        browser(kept).get(SESSION).then().statusCode(401);
    }

    @Test
    void revokingATokenEndsItsSessionsAndCodes() {
        JsonPath issued = Api.issue(Role.VIEWER);
        String secret = issued.getString("secret");
        String session = sessionOf(secret);
        String code = codeOf(secret);

        as(Role.ADMIN)
                .delete("/api/v1/tokens/" + issued.getString("token.id"))
                .then()
                .statusCode(204);

        Api.withToken(secret).get(SESSION).then().statusCode(401);
        browser(session).get(SESSION).then().statusCode(401);
        signIn("code", code).then().statusCode(401);
    }

    @Test
    void anExpiredTokenEndsItsSessionsAndStreamsAndSaysWhy() throws Exception {
        String secret = expiring(Map.of("name", "ci", "role", "viewer", "expiresIn", "1h"));
        String session = sessionOf(secret);
        String agentSecret = expiring(Map.of(
                "name",
                "a",
                "role",
                "agent",
                "service",
                "expiring",
                "expiresAt",
                clock.instant().plusSeconds(3600).toString()));
        try (TestAgent agent = new TestAgent(agentSecret).hello("expiring", "a")) {
            agent.nextDelivery();

            clock.advance(Duration.ofHours(1));

            assertThat(agent.end().getDescription()).contains("expired");
        }
        Api.withToken(secret).get(SESSION).then().statusCode(401).body("code", equalTo("expired"));
        browser(session).get(SESSION).then().statusCode(401);
        signIn("token", secret).then().statusCode(401);
    }

    @Test
    void anExpiryMustBeAhead() {
        for (Map.Entry<String, String> expiry :
                Map.of("expiresAt", "2001-01-01T00:00:00Z", "expiresIn", "90").entrySet()) {
            as(Role.ADMIN)
                    .body(Map.of("name", "ci", "role", "viewer", expiry.getKey(), expiry.getValue()))
                    .post("/api/v1/tokens")
                    .then()
                    .statusCode(422)
                    .body("errors[0].field", equalTo(expiry.getKey()));
        }
    }

    @Test
    void aTokenThatAnotherNodeRevokedEndsItsStreamsHere() throws Exception {
        JsonPath issued = Api.issueAgent("elsewhere");
        try (TestAgent agent = new TestAgent(issued.getString("secret")).hello("elsewhere", "a")) {
            agent.nextDelivery();

            QuarkusTransaction.requiringNew()
                    .run(() -> database.createQuery("delete from TokenRow where id = ?1")
                            .setParameter(1, UUID.fromString(issued.getString("token.id")))
                            .executeUpdate());

            assertThat(agent.end().getDescription()).contains("revoked");
        }
    }

    @Test
    void wrongTokensAreThrottledAndTheirNeighboursAreNot() throws Exception {
        String secret = Api.issue(Role.VIEWER).getString("secret");
        String session = sessionOf(secret);
        String wrong = Secrets.generate();
        clock.advance(Throttle.WINDOW);
        try {
            for (int i = 0; i < Throttle.MOST_FAILURES; i++) {
                signIn("token", wrong).then().statusCode(401);
            }

            // The test's address is no trusted proxy, so it cannot pass for another.
            Response refused =
                    Api.withToken(wrong).header("X-Forwarded-For", "192.0.2.1").get(SESSION);
            refused.then().statusCode(429).body("code", equalTo("throttled"));
            assertThat(Integer.parseInt(refused.header("Retry-After"))).isBetween(1, 61);
            signIn("token", wrong).then().statusCode(429);
            signIn("token", secret).then().statusCode(200);
            browser(session).get(SESSION).then().statusCode(200);
            try (TestAgent agent = TestAgent.of("neighbour", "a")) {
                agent.nextDelivery();
            }
        } finally {
            clock.advance(Throttle.WINDOW);
        }
        signIn("token", wrong).then().statusCode(401);
    }

    @Test
    void aStrangerMayNotSendMuch() {
        signIn("token", "x".repeat(5000)).then().statusCode(413);
    }

    @Test
    void singleSignOnIsOffUnlessSetUp() {
        given().get(SESSION + "/options").then().body("singleSignOn", equalTo(false));
        given().get(SESSION + "/sso").then().statusCode(404);
    }

    private static String expiring(Map<String, String> token) {
        return Api.issue(token).getString("secret");
    }

    @Test
    void aSignInCodeWorksOnceSoonAndForNothingElse() {
        String secret = Api.issue(Role.EDITOR).getString("secret");
        String code = codeOf(secret);
        String late = codeOf(secret);

        browser(code).get(SESSION).then().statusCode(401);
        signIn("code", code).then().body("role", equalTo("editor"));
        signIn("code", code).then().statusCode(401);
        clock.advance(Duration.ofMinutes(10));
        signIn("code", late).then().statusCode(401);
        browser(sessionOf(secret)).post(SESSION + "/codes").then().statusCode(403);
    }

    @Test
    void theBuiltInTokenIsReplacedButNeverRevoked() {
        Token builtIn = tokens.list().stream().filter(Token::builtIn).findAny().orElseThrow();
        as(Role.ADMIN).delete("/api/v1/tokens/" + builtIn.id()).then().statusCode(409);

        QuarkusTransaction.begin();
        try {
            tokens.installBuiltIn("another");
            assertThat(tokens.list())
                    .filteredOn(Token::builtIn)
                    .containsExactly(tokens.ofSecret("another").orElseThrow());
        } finally {
            QuarkusTransaction.rollback();
        }
    }

    @Test
    void theAdminTokenIsGeneratedOnceForItsOwnerOnly(@TempDir Path dataDir) throws IOException {
        Path file = Files.createFile(dataDir.resolve("admin-token"));
        String secret = AdminToken.readOrGenerate(file);

        assertThat(secret).hasSizeGreaterThan(40).isEqualTo(AdminToken.readOrGenerate(file));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    private static Response signIn(String kind, String proof) {
        return browser("none").body(Map.of(kind, proof)).post(SESSION);
    }

    private static String sessionOf(String secret) {
        return signIn("token", secret).then().statusCode(200).extract().cookie(Sessions.COOKIE);
    }

    private static String codeOf(String secret) {
        return Api.withToken(secret)
                .post(SESSION + "/codes")
                .then()
                .statusCode(200)
                .extract()
                .path("code");
    }

    private static RequestSpecification browser(String session) {
        return given().cookie(Sessions.COOKIE, session)
                .header(Gate.CSRF_HEADER, "reprise")
                .contentType(ContentType.JSON);
    }
}
