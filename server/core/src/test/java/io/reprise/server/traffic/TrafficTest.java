package io.reprise.server.traffic;

import static io.reprise.telemetry.Counter.CALLS;
import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.decision.Reason;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Histogram;
import io.reprise.telemetry.Sample;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TrafficTest {
    private static final RouteId ROUTE = new RouteId("orders", "stock");

    private Instant now = Instant.parse("2030-01-01T00:00:03Z");
    private final Traffic traffic = new Traffic(() -> now);
    private long sequence;

    @Test
    void aResentReportIsCountedOnceForEachInstance() {
        List<Sample> samples = List.of(new Sample("stock", "", calls(1)));

        assertThat(traffic.record(new Report("orders", "a", 7, now, Duration.ZERO, samples)))
                .isTrue();
        assertThat(traffic.record(new Report("orders", "a", 7, now, Duration.ZERO, samples)))
                .isFalse();
        assertThat(traffic.record(new Report("orders", "a", 6, now, Duration.ZERO, samples)))
                .isFalse();
        assertThat(traffic.record(new Report("orders", "b", 7, now, Duration.ZERO, samples)))
                .isTrue();

        assertThat(traffic.seconds(ROUTE, null, now.getEpochSecond(), 1)).containsExactly(calls(2));
    }

    @Test
    void anEarlyReportCountsTowardsTheSecondOfTheRegularOne() {
        List<Sample> samples = List.of(new Sample("stock", "", calls(25)));
        traffic.record(new Report("orders", "a", 1, now.minusMillis(300), Duration.ofMillis(500), samples));
        traffic.record(new Report("orders", "a", 2, now.plusMillis(200), Duration.ZERO, samples));

        assertThat(traffic.seconds(ROUTE, null, now.getEpochSecond(), 1)).containsExactly(calls(50));
    }

    @Test
    void aSecondWithNoAgentInTouchIsMissingRatherThanZero() {
        record("orders", "stock", "", now, calls(4));
        traffic.heard("orders", now, now.plusSeconds(1));

        assertThat(traffic.seconds(ROUTE, null, now.getEpochSecond() - 1, 4))
                .containsExactly(null, calls(4), new Counts(), null);
    }

    @Test
    void packingAndLateReportsLoseNothing() {
        Random random = new Random(1);
        Instant start = now;
        Counts[] expected = new Counts[300];
        for (int second = 0; second < expected.length; second++, now = now.plusSeconds(1)) {
            expected[second] = new Counts();
            for (int at : List.of(second, random.nextInt(second + 1))) {
                Counts counts = new Counts()
                        .add(any(Counter.values(), random), 1L << random.nextInt(41))
                        .add(any(Reason.values(), random), random.nextInt(300))
                        .addCause("cause " + random.nextInt(9), 1 + random.nextInt(300))
                        .addRetried(1 + random.nextInt(12), random.nextBoolean(), 1L << random.nextInt(50));
                // Long enough cells that old runs are compressed too.
                random.ints(20, 0, 99).forEach(bucket -> counts.add(Histogram.LATENCY, bucket, 1));
                record("orders", "stock", "operation " + random.nextInt(2), start.plusSeconds(at), counts);
                expected[at].add(counts);
            }
            traffic.age();
        }

        assertThat(traffic.seconds(ROUTE, null, start.getEpochSecond(), expected.length))
                .containsExactly(expected);
    }

    @Test
    void whatIsPastAServicesLimitIsCountedAsOverflowUntilThereIsRoomAgain() {
        for (int i = 0; i < ServiceTraffic.MOST_SERIES; i++) {
            record("orders", "stock", "operation " + i, now, calls(1));
        }
        record("orders", "stock", "one more", now, calls(2));
        record("orders", "payments", "", now, calls(3));
        record("edge", "orders", "", now, calls(1));

        assertThat(traffic.seconds(ROUTE, Sample.OVERFLOW, now.getEpochSecond(), 1))
                .containsExactly(calls(2));
        assertThat(traffic.targets("orders")).containsExactlyInAnyOrder("stock", Sample.OVERFLOW);
        assertThat(traffic.targets("edge")).containsExactly("orders");

        now = now.plusSeconds(Traffic.KEPT_SECONDS + Series.RUN);
        traffic.age();
        record("orders", "payments", "", now, calls(3));
        assertThat(traffic.totals())
                .containsExactly(new Traffic.Total(new RouteId("orders", "payments"), "", calls(3)));
    }

    @Test
    void theWholeServerHasALimitToo() {
        for (int i = 0; i < Traffic.MOST_SERIES; i++) {
            record("service " + i % 100, "target " + i, "", now, calls(1));
        }
        record("orders", "stock", "", now, calls(1));

        assertThat(traffic.targets("orders")).containsExactly(Sample.OVERFLOW);
    }

    @Test
    void aReportOlderThanWhatIsKeptIsPassedOver() {
        record("orders", "stock", "", now.minusSeconds(Traffic.KEPT_SECONDS + 1), calls(1));

        assertThat(traffic.totals()).isEmpty();
        assertThat(traffic.serviceTotals()).containsExactly(new Traffic.ServiceTotal("orders", 0, 0, 1));
    }

    @Test
    void droppedReportsAreTheGapsInASequenceAndAtFirstWhatTheAgentSays() {
        traffic.record(new Report("orders", "a", 50, now, Duration.ZERO, List.of()), 3);
        traffic.record(new Report("orders", "a", 51, now, Duration.ZERO, List.of()), 3);
        traffic.record(new Report("orders", "a", 56, now, Duration.ZERO, List.of()), 4);

        assertThat(traffic.serviceTotals()).containsExactly(new Traffic.ServiceTotal("orders", 0, 0, 7));
    }

    @Test
    void instancesPastTheLimitAreCountedTogetherAndAllAreForgottenInTime() {
        List<Sample> samples = List.of(new Sample("stock", "", calls(1)));
        Instant start = now;
        traffic.connected("orders", "agent 0", "pod-0");
        for (int i = 0; i < InstanceDetail.MOST_INSTANCES + 5; i++) {
            traffic.record(new Report("orders", "agent " + i, 1, now, Duration.ZERO, samples));
        }
        assertThat(traffic.instances(ROUTE, null, start, now.plusSeconds(1)))
                .hasSize(InstanceDetail.MOST_INSTANCES + 1)
                .contains(
                        new Traffic.Instance("agent 0", "pod-0", calls(1)),
                        new Traffic.Instance(Sample.OVERFLOW, "", calls(5)));

        for (int minute = 1; minute <= 20; minute++) {
            now = now.plusSeconds(60);
            traffic.record(new Report("orders", "agent 1", 1 + minute, now, Duration.ZERO, samples));
            traffic.age();
        }
        assertThat(traffic.instances(ROUTE, null, start, now.plusSeconds(1)))
                .containsExactly(new Traffic.Instance("agent 1", "", calls(16)));
    }

    @Test
    void aSecondThatIsForgottenIsMissingRatherThanZero() {
        long second = now.getEpochSecond();
        record("orders", "stock", "", now, calls(1));
        now = now.plusSeconds(Traffic.KEPT_SECONDS + Series.RUN);
        traffic.age();

        assertThat(traffic.seconds(ROUTE, null, second, 1)).containsOnlyNulls();
    }

    @Test
    void aServiceHonoursMarksUntilItHasCalledForAnHourWithNoRequest() {
        record("orders", "stock", "", now, calls(1));
        assertThat(traffic.honoursMarks("orders")).isFalse();
        record("orders", Sample.INBOUND, "", now, calls(1));
        now = now.plus(Duration.ofHours(2));
        assertThat(traffic.honoursMarks("orders")).isTrue();
        record("orders", "stock", "", now, calls(1));
        assertThat(traffic.honoursMarks("orders")).isFalse();
        assertThat(traffic.targets("orders")).containsExactly("stock");
    }

    private void record(String service, String target, String operation, Instant at, Counts counts) {
        traffic.record(new Report(
                service, "a", ++sequence, at, Duration.ZERO, List.of(new Sample(target, operation, counts))));
    }

    private static <T> T any(T[] choices, Random random) {
        return choices[random.nextInt(choices.length)];
    }

    private static Counts calls(long calls) {
        return new Counts().add(CALLS, calls);
    }
}
