package io.reprise.server.lint;

import static io.reprise.server.Api.as;
import static io.reprise.server.Api.eventually;
import static io.reprise.server.access.Role.VIEWER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.cli.Cli;
import io.reprise.decision.Reason;
import io.reprise.server.Api;
import io.reprise.server.TestAgent;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Histogram;
import io.reprise.telemetry.Sample;
import io.restassured.RestAssured;
import io.restassured.path.json.JsonPath;
import jakarta.inject.Inject;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class LintApiTest {
    @Inject
    Lints lints;

    private static String run(int expectedStatus, String... args) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(bytes, true, UTF_8);
        Map<String, String> environment = Map.of(
                "REPRISE_URL",
                "http://127.0.0.1:" + RestAssured.port,
                "REPRISE_TOKEN",
                Api.issue(VIEWER).getString("secret"));
        int status = new Cli(environment, InputStream.nullInputStream(), out, out).run(args);
        assertThat(status).as(bytes.toString(UTF_8)).isEqualTo(expectedStatus);
        return bytes.toString(UTF_8);
    }

    @Test
    void theListIsFilteredCountedAndPaged() {
        Api.apply("""
                services:
                  linted:
                    defaults: {attemptTimeout: 1s}
                    calls:
                      linted-a: {backoff: {jitter: none}}
                      linted-b: {retryOn: [404]}
                """);

        as(VIEWER)
                .get("/api/v1/lint?caller=linted&severity=warning&offset=1&limit=1")
                .then()
                .body("counts", equalTo(Map.of("warnings", 2, "advice", 0, "notes", 1)))
                .body("total", equalTo(2))
                .body("findings.field", contains("services.linted.calls.linted-b.retryOn"));
        as(VIEWER)
                .get("/api/v1/lint?service=linted-a")
                .then()
                .body("findings.code", contains("no_jitter", "no_telemetry"));
        as(VIEWER)
                .get("/api/v1/lint/checklist?caller=linted&target=linted-a")
                .then()
                .body("find { it.check == 'jitter' }.result", equalTo("warning"))
                .body("find { it.check == 'traffic' }.result", equalTo("no_data"));

        assertThat(run(0, "lint")).contains("warning no_jitter: linted > linted-a", "Fix: Write backoff.jitter: full.");
        assertThat(run(1, "lint", "linted", "linted-b", "--strict")).contains("Warnings: 1.");
        assertThat(JsonPath.from(run(0, "lint", "linted", "--json")).getInt("total"))
                .isEqualTo(3);
        assertThat(run(1, "lint", "lintde")).contains("No entry, route or agent names a service 'lintde'");
    }

    @Test
    void whatAnAgentReportsBecomesAdvice() {
        Counts counts = new Counts()
                .add(Counter.CALLS, 9000)
                .add(Counter.ATTEMPTS, 10_500)
                .add(Counter.RETRIES, 1500)
                .add(Counter.RESCUED, 500)
                .add(Reason.RETRIES_USED_UP, 500)
                .add(Histogram.RESCUED_AT, 1, 500)
                .add(Histogram.FAILED_AT, 2, 500);
        try (TestAgent agent = TestAgent.of("advised", "a")) {
            agent.report(1, Duration.ZERO, new Sample("advised-stock", "", counts));

            eventually(() -> {
                // On a busy machine the server would rest long between readings.
                lints.readHistory();
                as(VIEWER)
                        .get("/api/v1/lint?caller=advised&code=fewer_retries")
                        .then()
                        .body("findings.evidence", contains(containsString("the second retry rescued 0")));
            });
        }
        eventually(() -> as(VIEWER)
                .get("/api/v1/lint?caller=advised&severity=warning")
                .then()
                .body("findings.code", contains("telemetry_stopped")));
    }

    @Test
    void theSchemaIsPrintedAsJson() {
        assertThat(JsonPath.from(run(0, "schema")).getString("properties.services.description"))
                .contains("routes");
    }
}
