package io.reprise.bench.storm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The targets in docs/storm-lab.md, as medians of three seeds. */
class TargetsTest {
    private static Row run(String arguments, Strategy strategy) {
        return Row.run(new Options(arguments.split(" ")).scenarios().get(0), strategy, 1, 3, null);
    }

    @ParameterizedTest
    @CsvSource({
        "blip, 0.999",
        "flaky-30, 0.99",
        "flaky-50, 0.95",
        "cut-off, 0.997",
        "black-hole, 0.995",
        "liar, 0.999",
        "flaky-15, 0.995",
        "flaky-40, 0.975",
        "flaky-65, 0.88",
        "cut-off --rate 50, 0.995",
        "blip --rate 2, 0.99"
    })
    void retriesRescueCallsWhereTheyCan(String scenario, double success) {
        assertThat(run(scenario, Strategy.REPRISE).success()).isGreaterThanOrEqualTo(success);
    }

    @ParameterizedTest
    @CsvSource({
        "outage, 1.02",
        "outage-fleet, 1.05",
        "outage --rate 50, 1.04",
        "outage-fleet --rate 50, 1.04",
        "outage-single --rate 50, 1.01",
        "outage-fleet --rate 2, 3",
        "outage-fleet --server-away, 2.1"
    })
    void anOutageDrawsLittleExtraLoad(String scenario, double load) {
        assertThat(run(scenario, Strategy.REPRISE).load()).isBetween(1.0, load);
    }

    @ParameterizedTest
    @CsvSource({
        "shed-20-fleet, 1.10",
        "shed-50, 1.10",
        "shed-50-fleet, 1.10",
        "shed-50-fleet --rate 50, 1.15",
        "shed-50-fleet --server-away, 2.1"
    })
    void sheddingDrawsLittleExtraLoadAndLosesNoMoreCalls(String scenario, double load) {
        Row ours = run(scenario, Strategy.REPRISE);
        assertThat(ours.load()).isBetween(1.0, load);
        assertThat(ours.success())
                .isGreaterThanOrEqualTo(run(scenario, Strategy.NO_RETRIES).success() - 0.02);
    }

    @ParameterizedTest
    @CsvSource({"stall, 5", "stall-fleet, 5", "stall-fleet --rate 50, 7"})
    void aStallEndsNearlyAsSoonAsWithNoRetries(String scenario, double extraSeconds) {
        double withNone = run(scenario, Strategy.NO_RETRIES).recoverySeconds();
        assertThat(withNone).isBetween(10.0, 30.0);
        assertThat(run(scenario, Strategy.REPRISE).recoverySeconds()).isLessThanOrEqualTo(withNone + extraSeconds);
    }

    @Test
    void retriesDoNotFillTheQueueOfABusyFlakyTarget() {
        assertThat(run("flaky-busy", Strategy.REPRISE).success())
                .isGreaterThanOrEqualTo(run("flaky-busy", Strategy.NO_RETRIES).success() - 0.05);
    }

    /** What each peer's rule gives on paper for 3,000 calls to a dead leaf, so the lab is known to drive it rightly. */
    @ParameterizedTest
    @CsvSource({"CAPS, 18", "AWS_5, 2", "AWS_14, 1.35", "GRPC, 1.035", "GRPC_LAST_HOP, 1.01", "NO_RETRIES, 1"})
    void peersBehaveAsTheirRulesSay(Strategy peer, double load) {
        assertThat(run("outage --rate 50", peer).load()).isCloseTo(load, withinPercentage(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"CAPS", "FINAGLE"})
    void someStrategiesNeverRecoverFromAStall(Strategy peer) {
        assertThat(run("stall --rate 50", peer).json()).containsEntry("recoverySeconds", null);
    }

    @Test
    void backoffIsWithinFivePercentOfTheJitterExperiment() {
        assertThat(JitterExperiment.run())
                .hasSize(4)
                .allSatisfy(found -> assertThat(found.writes()).isCloseTo(found.reference(), withinPercentage(5)));
    }
}
