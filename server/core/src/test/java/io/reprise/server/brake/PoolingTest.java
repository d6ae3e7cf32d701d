package io.reprise.server.brake;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.server.brake.Fleet.Agent;
import io.reprise.snapshot.Lease.Verdict;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whose reports count, and whom a verdict reaches. */
class PoolingTest {
    private final Fleet fleet = new Fleet();

    @Test
    void agentsThatReportMoreOftenDoNotCountForMore() {
        fleet.add("orders", 100, 4).forEach(agent -> agent.doomed = 0.08);
        fleet.add("orders", 100, 4).forEach(agent -> agent.ticksBetweenReports = 8);
        fleet.run(10);
        double sum = 0;
        for (int second = 0; second < 20; second++) {
            fleet.run(1);
            sum += fleet.status().recent().failureRate();
        }
        assertThat(sum / 20).isBetween(0.03, 0.05);
    }

    @Test
    void oneBadOperationDoesNotBrakeTheOthers() {
        List<Agent> reading = fleet.add("orders", 5, 20);
        List<Agent> reserving = fleet.add("orders", 5, 100);
        reserving.forEach(agent -> {
            agent.operation = "reserve";
            agent.doomed = 1;
        });
        fleet.run(10);
        assertThat(reserving).allMatch(Agent::isStopped);
        assertThat(reading).allMatch(agent -> agent.lease() == null);
        assertThat(fleet.brake.statusOf(Fleet.TARGET))
                .extracting(BrakeStatus::state)
                .containsExactly(BrakeState.OVERLOADED, BrakeState.HEALTHY);
    }

    @ParameterizedTest
    @CsvSource({"2, 10", "1, 2", "1, 1"})
    void oneBrokenServiceIsBrakedAlone(int soundAgents, double theirRate) {
        List<Agent> sound = fleet.add("orders", soundAgents, theirRate);
        List<Agent> broken = fleet.add("reports", 200, 1);
        fleet.run(20);
        broken.forEach(agent -> agent.doomed = 1);
        fleet.run(3);
        for (int second = 0; second < 30; second++) {
            fleet.run(1);
            assertThat(broken).allMatch(Agent::isStopped);
            assertThat(sound).noneMatch(Agent::isStopped);
        }
        assertThat(fleet.status().servicesSpared()).containsExactly("orders");

        sound.forEach(agent -> agent.doomed = 1);
        fleet.run(8);
        assertThat(sound).as("once it fails too").allMatch(Agent::isStopped);
    }

    @ParameterizedTest
    @CsvSource({"1, 50", "9, 20", "1000, 0.2"})
    void oneAgentThatFailsAloneIsSetAsideHoweverMuchItReports(int others, double theirRate) {
        fleet.add("orders", others, theirRate);
        Agent faulty = fleet.add("orders", 1, 20).get(0);
        fleet.failing = load -> 0.05;
        fleet.run(10);
        faulty.doomed = 1;
        faulty.callsPerSecond = 5000;
        fleet.run(30);
        assertThat(fleet.grants).isEmpty();
        assertThat(fleet.status().agentsSetAside()).isEqualTo(1);
    }

    @Test
    void oneAgentCannotHideAnOutage() {
        List<Agent> honest = fleet.add("orders", 400, 0.5);
        fleet.add("orders", 1, 5000).get(0).hidesFailures = true;
        fleet.run(10);
        fleet.failing = load -> 1;
        fleet.run(3);
        for (int second = 0; second < 30; second++) {
            fleet.run(1);
            assertThat(honest).allMatch(Agent::isStopped);
        }
    }

    @Test
    void anAgentThatMakesMostCallsIsBelievedWhileNobodyContradictsIt() {
        fleet.add("orders", 1, 400);
        fleet.add("reports", 3, 0.2);
        fleet.run(10);
        assertThat(fleet.status().recent().firstAttempts()).isGreaterThan(390);
        fleet.failing = Fleet.shedding(200);
        assertThat(fleet.run(60)).isLessThan(1.12);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aSmallFleetIsBrakedInAnOutage(int size) {
        List<Agent> agents = fleet.add("orders", size, 50.0 / size);
        agents.forEach(agent -> agent.ticksBetweenReports = 4);
        fleet.run(10);
        fleet.failing = load -> 1;
        fleet.run(3);
        assertThat(fleet.run(60)).isEqualTo(1);
    }

    @Test
    void twoCallsASecondGiveNoVerdict() {
        fleet.add("orders", 2, 1);
        fleet.failing = load -> 0.5;
        fleet.run(300);
        assertThat(fleet.grants).isEmpty();
        assertThat(fleet.statesSeen).containsExactly(BrakeState.NO_VERDICT);
    }

    @Test
    void onlyAnAgentThatTimesOutIsToldThatTheTargetIsHealthy() {
        Agent lost = fleet.add("orders", 10, 20).get(0);
        fleet.run(10);
        lost.failure = Fleet.Failure.TIMEOUT;
        lost.doomed = 1;
        fleet.run(20);
        assertThat(lost.lease().verdict()).isEqualTo(Verdict.HEALTHY);
        assertThat(fleet.grants).hasSize(10).allMatch(grant -> lost.instance.equals(grant.instance()));
    }

    @Test
    void nobodyIsToldThatATargetIsHealthyWithoutEvidence() {
        Agent only = fleet.add("orders", 1, 2).get(0);
        only.failure = Fleet.Failure.TIMEOUT;
        only.doomed = 1;
        fleet.run(20);
        assertThat(fleet.grants).isEmpty();
    }

    @Test
    void retriesGetNoCreditWhereNoneAreMade() {
        Counts unretried = new Counts().add(Counter.ATTEMPTS, 100).add(Counter.FAULTS, 50);
        for (int tick = 0; tick < 40; tick++) {
            fleet.brake.record("orders", "agent-0", new Sample(Fleet.TARGET, "", unretried), Duration.ZERO);
            fleet.run(0.25);
        }
        assertThat(fleet.status().summary()).endsWith("but none are being made.");
    }

    @Test
    void lateReportsAreIgnored() {
        fleet.add("orders", 1, 50);
        Counts outage = new Counts().add(Counter.ATTEMPTS, 50).add(Counter.FAULTS, 50);
        for (int second = 120; second > 1; second--) {
            fleet.brake.record("orders", "agent-0", new Sample(Fleet.TARGET, "", outage), Duration.ofSeconds(second));
        }
        fleet.run(10);
        assertThat(fleet.grants).isEmpty();
    }

    @Test
    void countsThatContradictEachOtherAreCutToWhatIsPossible() {
        Counts absurd = new Counts()
                .add(Counter.ATTEMPTS, 3)
                .add(Counter.RETRIES, -5)
                .add(Counter.FAULTS, Long.MAX_VALUE)
                .add(Counter.TIMED_MICROS, Long.MAX_VALUE);
        fleet.brake.record("orders", "agent-0", new Sample(Fleet.TARGET, "", absurd), Duration.ZERO);
        fleet.run(0.25);
        assertThat(fleet.status().recent()).isEqualTo(new BrakeReading(3, 0, 1, null));
    }

    @Test
    void oneServiceCannotUseUpThePoolsAndGetsItsShareBackOnceQuiet() {
        for (int i = 0; i <= Brake.MOST_POOLS_PER_SERVICE; i++) {
            call("crawler", "host-" + i);
        }
        call("orders", "payments");
        String oneTooMany = "host-" + Brake.MOST_POOLS_PER_SERVICE;
        assertThat(fleet.brake.statusOf(oneTooMany)).isEmpty();
        assertThat(fleet.brake.statusOf("payments")).hasSize(1);

        fleet.run(61);
        call("crawler", oneTooMany);
        assertThat(fleet.brake.statusOf(oneTooMany)).hasSize(1);
    }

    @Test
    void targetsThatWereLumpedTogetherAreNotJudged() {
        call("orders", Sample.OVERFLOW);
        assertThat(fleet.brake.statusOf(Sample.OVERFLOW)).isEmpty();
    }

    private void call(String service, String target) {
        fleet.brake.record(
                service, service, new Sample(target, "", new Counts().add(Counter.ATTEMPTS, 1)), Duration.ZERO);
    }
}
