package io.reprise.server.canary;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.decision.Reason;
import io.reprise.server.policy.Fleet;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private static final Duration PERIOD = Duration.ofSeconds(5);
    private static final String FEWER_RETRIES = "calls: {stock: {retries: 1}}";

    private final Fleet fleet = new Fleet().apply("services: {shop: {calls: {stock: {retries: 2}}}}");
    private Comparison comparison = new Comparison(candidate(FEWER_RETRIES), PERIOD);
    private Instant now = Fleet.START;

    private Candidate candidate(String entry) {
        return new Candidate(
                fleet.catalog,
                "shop",
                fleet.propose("services: {shop: {" + entry + "}}").after().service("shop"),
                fleet);
    }

    /** A hundred calls. */
    private static Sample calls(String target, String operation, int failed, int attempts, int millis) {
        return new Sample(
                target,
                operation,
                new Counts()
                        .add(Counter.CALLS, 100)
                        .add(Counter.ATTEMPTS, attempts)
                        .add(Reason.RETRIES_USED_UP, failed)
                        .add(Counter.TIMED, 100)
                        .add(Counter.TIMED_MICROS, 100_000L * millis));
    }

    private static Sample stock(int failed, int attempts, int millis) {
        return calls("stock", "", failed, attempts, millis);
    }

    private Assessment after(int periods, List<Sample> canary, List<Sample> rest) {
        for (int period = 0; period < periods; period++) {
            comparison.add(Cohort.CANARY, "a", now, canary);
            comparison.add(Cohort.REST, "b", now, rest);
            now = now.plus(PERIOD);
        }
        return comparison.assess(now.plusSeconds(1));
    }

    private Assessment after(int periods, Sample canary, Sample rest) {
        return after(periods, List.of(canary), List.of(rest));
    }

    @Test
    void aBurstHoweverBadIsOnlySuspectAndLastingHarmIsWorse() {
        assertThat(after(5, stock(100, 100, 10), stock(0, 100, 10)).verdict()).isEqualTo(Verdict.SUSPECT);

        Assessment lasting = after(10, stock(100, 100, 10), stock(0, 100, 10));
        assertThat(lasting.verdict()).isEqualTo(Verdict.WORSE);
        assertThat(lasting.summary()).contains("calls to stock: 100.00% of calls fail, against 0.00%");
    }

    @Test
    void aCertainButTinyDifferenceIsFine() {
        assertThat(after(500, stock(11, 105, 12), stock(10, 100, 10)).verdict()).isEqualTo(Verdict.FINE);
    }

    @Test
    void fewCallsOrOneCohortAloneAreNeverFine() {
        Sample healthy = stock(0, 100, 10);

        assertThat(after(0, healthy, healthy).verdict()).isEqualTo(Verdict.TOO_LITTLE_DATA);
        assertThat(after(50, List.of(), List.of(healthy)).verdict()).isEqualTo(Verdict.TOO_LITTLE_DATA);
        assertThat(after(3, healthy, healthy).verdict()).isEqualTo(Verdict.TOO_LITTLE_DATA);
        assertThat(after(20, healthy, healthy).verdict()).isEqualTo(Verdict.FINE);
    }

    @Test
    void anOutageOfBothIsNeitherHarmNorProofOfSafety() {
        assertThat(after(100, stock(100, 300, 900), stock(100, 100, 10)).verdict())
                .isEqualTo(Verdict.TOO_LITTLE_DATA);
    }

    @Test
    void attemptsThatRescueCallsAreNotRolledBackAndThoseThatDoNotAre() {
        assertThat(after(50, stock(1, 140, 10), stock(30, 100, 10)).verdict()).isEqualTo(Verdict.SUSPECT);
        assertThat(after(50, stock(30, 160, 10), stock(30, 100, 10)).verdict()).isEqualTo(Verdict.WORSE);
    }

    @Test
    void callsThatTheChangeDoesNotTouchSayNothing() {
        Assessment assessment = after(50, calls("mail", "", 50, 100, 10), calls("mail", "", 0, 100, 10));

        assertThat(assessment.routes()).isEmpty();
        assertThat(assessment.summary()).isEqualTo("No calls to stock have been compared yet.");
    }

    @Test
    void aNewOperationIsComparedWithTheSameRequestsOfTheRest() {
        comparison = new Comparison(
                candidate("calls: {stock: {retries: 2, operations: {hold: {match: {path: /hold}, retries: 0}}}}"),
                PERIOD);

        assertThat(after(20, calls("stock", "hold", 20, 100, 10), stock(0, 100, 10))
                        .verdict())
                .isEqualTo(Verdict.WORSE);
    }

    @Test
    void whatCannotBeTriedOnSomeAgentsIsRefused() {
        assertThat(candidate(FEWER_RETRIES).problem()).isNull();
        assertThat(candidate(FEWER_RETRIES + ", asTarget: {maxRetries: 0}").problem())
                .contains("only 'defaults' and 'calls'");
        assertThat(candidate("calls: {stock: {}}").problem()).contains("nothing to try");
    }
}
