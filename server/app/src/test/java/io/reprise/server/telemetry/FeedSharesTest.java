package io.reprise.server.telemetry;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.proto.v1.TelemetryProto.Report;
import io.reprise.proto.v1.TelemetryProto.Sample;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class FeedSharesTest {
    private static final Report REPORT = report(1_000, "stock");

    private long now;
    private final FeedShares shares = new FeedShares(() -> now);

    private static Report report(int samples, String target) {
        return Report.newBuilder()
                .addAllSamples(Collections.nCopies(
                        samples, Sample.newBuilder().setTarget(target).build()))
                .build();
    }

    @Test
    void aFloodThroughTwoNodesTakesHalfTheCountingThreadAndHoldsBackNobodyElse() {
        long millisEach = 3;
        long counting = 0;
        List<FeedShares> nodes = List.of(shares, new FeedShares(() -> now));
        for (int second = 0; second < 100; second++) {
            long end = now + MILLISECONDS.toNanos(1_000);
            int[] taken = {takeAll(nodes.get(0), REPORT), takeAll(nodes.get(1), REPORT)};
            long batch = (taken[0] + taken[1]) * millisEach;
            long start = now;
            for (int reader = 0; reader < 2; reader++) {
                now = start;
                for (int writer = 0; writer < 2; writer++) {
                    for (int i = 0; i < taken[writer]; i++) {
                        nodes.get(reader)
                                .count(
                                        "orders",
                                        REPORT,
                                        reader == writer,
                                        () -> now += MILLISECONDS.toNanos(millisEach));
                    }
                }
            }
            counting += MILLISECONDS.toNanos(batch);
            now = Math.max(now, end);
        }

        assertThat((double) counting / (double) now).isBetween(0.35, 0.52);
        assertThat(shares.millisToWait("billing")).isZero();
    }

    @Test
    void largeReportsAreHeldBackLongBeforeTheyFillABatch() {
        Report large = report(1_000, "x".repeat(500));

        assertThat((long) takeAll(shares, large) * large.getSerializedSize()).isBetween(9_000_000L, 11_000_000L);
    }

    @Test
    void aServiceWithinItsShareNeverWaitsForAnotherNodesBatch() {
        for (int second = 0; second < 100; second++) {
            shares.count("orders", REPORT, false, () -> now += MILLISECONDS.toNanos(450));
            assertThat(shares.millisToWait("orders")).isZero();
            now += MILLISECONDS.toNanos(550);
        }
    }

    private static int takeAll(FeedShares node, Report report) {
        int taken = 0;
        for (; node.millisToWait("orders") == 0; taken++) {
            node.takenIn("orders", report);
        }
        return taken;
    }
}
