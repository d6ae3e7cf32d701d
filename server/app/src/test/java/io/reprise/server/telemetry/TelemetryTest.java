package io.reprise.server.telemetry;

import static io.reprise.server.Api.as;
import static io.reprise.server.Api.eventually;
import static io.reprise.server.access.Role.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.decision.Reason;
import io.reprise.server.TestAgent;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.time.Duration;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TelemetryTest {
    private static final Counts COUNTS = new Counts()
            .add(Counter.CALLS, 10)
            .add(Counter.ATTEMPTS, 13)
            .add(Counter.RETRIES, 3)
            .add(Counter.RESCUED, 1)
            .add(Reason.BUDGET, 2)
            .add(Reason.NOT_RETRYABLE, 1)
            .addCause("404", 1)
            .addCause("503", 5);

    @Test
    void aChartDatesReportsByTheirAgeAndShowsGapsAsGaps() {
        try (TestAgent agent = TestAgent.of("charted", "a")) {
            agent.report(1, Duration.ofSeconds(30), new Sample("stock", "list", COUNTS));

            eventually(() -> as(ADMIN)
                    .get("/api/v1/traffic?caller=charted&target=stock&seconds=60")
                    .then()
                    .body("points.size()", equalTo(60))
                    .body("points[0].rates", nullValue())
                    .body("points[10..30].rates.findAll().calls", contains(10f))
                    .body("points[10..30].rates.findAll().retriesWanted", contains(5f))
                    .body("points[10..30].rates.findAll().failed", contains(3f))
                    .body("operations", contains("list"))
                    .body("endings.reason", contains("budget", "not_retryable"))
                    .body("causes.cause", contains("503", "404")));
        }
    }

    @Test
    void metricsCountAResentReportOnceAndPassOverOnlyTheBadSample() {
        Sample good = new Sample("say \"when\"", "", COUNTS);
        try (TestAgent agent = TestAgent.of("scraped", "a")) {
            agent.report(1, Duration.ZERO, good);
            eventually(() -> assertThat(metrics()).contains("caller=\"scraped\""));
        }
        try (TestAgent reconnected = TestAgent.of("scraped", "a")) {
            reconnected.report(1, Duration.ZERO, good);
            reconnected.report(
                    2,
                    Duration.ZERO,
                    new Sample("stock", "", new Counts().add(Counter.CALLS, -1)),
                    good,
                    new Sample("last", "", COUNTS));

            eventually(() -> assertThat(metrics()).contains("target=\"last\""));
            String labels = "caller=\"scraped\",target=\"say \\\"when\\\"\",operation=\"\"";
            assertThat(metrics().replace(",}", "}"))
                    .contains("reprise_calls_total{" + labels + "} 20.0")
                    .contains("reprise_calls_failed_total{" + labels + ",reason=\"budget\"} 4.0")
                    .contains("reprise_samples_refused_total 1.0")
                    .doesNotContain("caller=\"scraped\",target=\"stock\"");
        }
    }

    @Test
    void badChartParametersAreNamed() {
        as(ADMIN).get("/api/v1/traffic?caller=a").then().body("detail", equalTo("target: is required"));
        as(ADMIN).get("/api/v1/traffic?caller=a&target=b&step=0").then().body("errors.field", contains("step"));
        as(ADMIN).get("/api/v1/traffic?caller=a&target=b&seconds=901").then().body("errors.field", contains("seconds"));
        as(ADMIN).get("/api/v1/traffic?caller=a&target=b&seconds=many").then().statusCode(400);
    }

    private static String metrics() {
        return as(ADMIN).get("/q/metrics").asString();
    }
}
