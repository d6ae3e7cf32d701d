package io.reprise.server.telemetry;

import static io.reprise.server.Api.as;
import static io.reprise.server.Api.eventually;
import static io.reprise.server.access.Role.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.test.junit.QuarkusTest;
import io.reprise.decision.Reason;
import io.reprise.server.TestAgent;
import io.reprise.server.history.Archive;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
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
            .addCause("503", 5)
            .addRetried(1, true, 150_000_000)
            .addRetried(2, false, 3_000_000_000L);

    @Inject
    Archive archive;

    @Inject
    Clock clock;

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
    void aLongPeriodComesFromSavedHistoryWithInstancesAndDrops() {
        try (TestAgent agent = TestAgent.of("kept", "a")) {
            agent.report(1, Duration.ofMinutes(10), new Sample("stock", "list", COUNTS));
            agent.report(4, Duration.ofMinutes(5), new Sample("stock", "", COUNTS));
            eventually(() -> {
                archive.save();
                assertThat(archive.savedSequence("kept", "a")).isEqualTo(4);
            });
        }

        Map.of(1, 60, 48, 600, 720, 7_200)
                .forEach((hours, step) -> as(ADMIN)
                        .queryParam(
                                "from",
                                clock.instant().minus(Duration.ofHours(hours)).toString())
                        .get("/api/v1/traffic?caller=kept&target=stock")
                        .then()
                        .body("stepSeconds", greaterThanOrEqualTo(step))
                        .body("points.size()", lessThanOrEqualTo(361))
                        .body("points[0].rates", nullValue())
                        .body("operations", contains("", "list"))
                        .body("totals.calls", equalTo(20))
                        .body("latency.p50Millis", equalTo(140))
                        .body("latency.p99Millis", equalTo(3_158))
                        .body("retries.reached", contains(4, 2))
                        .body("retries.rescued", contains(2, 0))
                        .body("instances.instance", contains("a"))
                        .body("instances.totals.calls", contains(20))
                        .body("droppedReports", equalTo(2)));
        for (String operation : new String[] {"", "list"}) {
            as(ADMIN)
                    .get("/api/v1/traffic?caller=kept&target=stock&seconds=3600&operation=" + operation)
                    .then()
                    .body("totals.calls", equalTo(10));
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
        as(ADMIN)
                .get("/api/v1/traffic?caller=a&target=b&seconds=2592001")
                .then()
                .body("errors.field", contains("seconds"));
        as(ADMIN).get("/api/v1/traffic?caller=a&target=b&seconds=many").then().statusCode(400);
        as(ADMIN).get("/api/v1/traffic?caller=a&target=b&from=yesterday").then().statusCode(400);
        Map.of(
                        "from=2001-01-01T00:00:00Z", "from: must be at most 30 days before the period's end",
                        "from=2999-01-01T00:00:00Z", "from: must be in the past",
                        "from=2001-01-02T00:00:00Z&to=2001-01-01T00:00:00Z", "from: must be before to",
                        "from=2001-01-01T00:00:00Z&seconds=5", "seconds: cannot be given together with from")
                .forEach((query, detail) -> as(ADMIN)
                        .get("/api/v1/traffic?caller=a&target=b&" + query)
                        .then()
                        .body("detail", equalTo(detail)));
    }

    private static String metrics() {
        return as(ADMIN).get("/q/metrics").asString();
    }
}
