package io.reprise.server.brake;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.server.brake.Fleet.Agent;
import io.reprise.server.policy.model.BrakeMode;
import io.reprise.snapshot.Lease.Verdict;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the brake makes of a target that 20 agents call 400 times a second. */
class VerdictTest {
    private final Fleet fleet = new Fleet();
    private final List<Agent> agents = fleet.add("orders", 20, 20);
    private final Agent agent = agents.get(0);

    @BeforeEach
    void startHealthy() {
        fleet.run(10);
    }

    @Test
    void blipsCostNoMessages() {
        fleet.failing = load -> 0.05;
        fleet.run(300);
        assertThat(fleet.grants).isEmpty();
        assertThat(fleet.status().state()).isEqualTo(BrakeState.HEALTHY);
        assertThat(fleet.brake.verdicts()).isEmpty();
    }

    @Test
    void anOutageStopsRetriesWithinASecondAndNeedsNoTrial() {
        fleet.failing = load -> 1;
        fleet.run(1);
        assertThat(agents).allMatch(Agent::isStopped);
        assertThat(fleet.run(300)).isEqualTo(1);
        assertThat(fleet.brake.verdicts())
                .extracting(BrakeStatus::summary)
                .containsExactly("Retries are off: 100% of first attempts fail, so they would only add load.");
        assertThat(fleet.grants)
                .as("one renewal every 2 s for the whole service")
                .hasSizeBetween(150, 155);
    }

    @Test
    void sheddingIsToldFromFlakinessThatLooksTheSame() {
        fleet.failing = Fleet.shedding(320);
        assertThat(fleet.run(60)).isLessThan(1.06);
        BrakeStatus shedding = fleet.status();
        assertThat(shedding.state()).isEqualTo(BrakeState.OVERLOADED);
        assertThat(shedding.summary()).startsWith("Retries are off: they raised the failure rate from ");
        assertThat(shedding.retriesOn().failureRate())
                .isGreaterThan(shedding.retriesOff().failureRate());

        Fleet flaky = new Fleet();
        Agent caller = flaky.add("orders", 20, 20).get(0);
        flaky.failing = load -> 0.58;
        flaky.run(60);
        assertThat(flaky.statesSeen).doesNotContain(BrakeState.OVERLOADED);
        assertThat(caller.lease().verdict()).isEqualTo(Verdict.HELPFUL);
        assertThat(caller.lease().beyondBudget()).isTrue();
    }

    @Test
    void trialsGrowRarerWhileOverloadLasts() {
        fleet.failing = Fleet.shedding(200);
        fleet.run(100);
        assertThat(fleet.run(600)).isBetween(1.001, 1.01);
        assertThat(fleet.status().nextTrialSeconds()).isBetween(0L, 120L);
    }

    @Test
    void retriesThatRescueNearlyEveryCallAreNeverInterrupted() {
        fleet.failing = load -> 0.2;
        fleet.run(300);
        assertThat(fleet.status().state()).isEqualTo(BrakeState.HELPFUL);
        assertThat(fleet.statesSeen).doesNotContain(BrakeState.TESTING, BrakeState.OVERLOADED);
    }

    @Test
    void aGrowingQueueStopsRetriesBeforeAnythingTimesOut() {
        fleet.queueServes = 480;
        fleet.failing = load -> 0.25;
        for (int second = 0; second < 60; second++) {
            fleet.run(1);
            assertThat(fleet.queueSeconds).isLessThan(0.4);
        }
        assertThat(fleet.status().summary()).startsWith("Retries are off: they raised latency from ");
    }

    @Test
    void retriesThatRescueNothingAreStopped() {
        agents.forEach(each -> each.doomed = 0.2);
        fleet.run(15);
        assertThat(fleet.status().summary()).isEqualTo("Retries are off: 100% of them failed too.");
    }

    @Test
    void aHelpfulVerdictDoesNotOutlastTheStartOfAnOutage() {
        fleet.failing = load -> 0.5;
        fleet.run(20);
        assertThat(fleet.status().state()).isEqualTo(BrakeState.HELPFUL);
        fleet.failing = load -> 1;
        fleet.run(1.5);
        assertThat(agents).allMatch(Agent::isStopped);
    }

    @Test
    void retriesComeBackSoonAfterAnOutage() {
        fleet.failing = load -> 1;
        fleet.run(200);
        assertRecoversWithinSeconds();
    }

    @Test
    void retriesComeBackSoonAfterSheddingHoweverLongTheHold() {
        fleet.failing = Fleet.shedding(200);
        fleet.run(100);
        assertThat(fleet.status().nextTrialSeconds()).isGreaterThan(60);
        assertRecoversWithinSeconds();
    }

    private void assertRecoversWithinSeconds() {
        fleet.failing = load -> 0.02;
        fleet.run(3);
        assertThat(agent.isStopped()).isFalse();
        fleet.run(2);
        assertThat(agent.lease()).isNull();
        assertThat(fleet.status().state()).isEqualTo(BrakeState.HEALTHY);
    }

    @ParameterizedTest
    @EnumSource(names = {"SPENT", "NOT_FOUND"})
    void failuresThatSayNothingOfLoadAreIgnored(Fleet.Failure failure) {
        agents.forEach(each -> each.failure = failure);
        fleet.failing = load -> 1;
        fleet.run(30);
        assertThat(fleet.grants).isEmpty();
    }

    @Test
    void aRestartedServerRenewsTheVerdictBeforeLeasesEnd() {
        fleet.failing = load -> 1;
        fleet.run(10);
        fleet.brake = new Brake(target -> BrakeMode.AUTO);
        assertThat(fleet.run(30)).isEqualTo(1);
    }

    @Test
    void aServerThatStartsDuringSheddingFindsIt() {
        fleet.failing = Fleet.shedding(320);
        fleet.run(30);
        fleet.brake = new Brake(target -> BrakeMode.AUTO);
        assertThat(fleet.run(60)).isLessThan(1.1);
    }

    @Test
    void aVerdictEndsWhenTheCallsDo() {
        fleet.failing = load -> 1;
        fleet.run(10);
        agents.forEach(each -> each.callsPerSecond = 0);
        fleet.run(9);
        assertThat(agent.lease()).isNull();
        assertThat(fleet.status().state()).isEqualTo(BrakeState.NO_VERDICT);
        fleet.run(60);
        assertThat(fleet.brake.statusOf(Fleet.TARGET)).isEmpty();
    }

    @Test
    void restrictStopsRetriesButNeverLetsThemExceedBudgets() {
        fleet.mode = BrakeMode.RESTRICT;
        fleet.failing = load -> 0.5;
        fleet.run(20);
        assertThat(agent.lease().verdict()).isEqualTo(Verdict.HELPFUL);
        fleet.failing = load -> 1;
        fleet.run(2);
        assertThat(agent.isStopped()).isTrue();
        assertThat(fleet.grants).noneMatch(grant -> grant.lease().beyondBudget());
    }

    @Test
    void turningTheBrakeOffReleasesAgentsAtOnce() {
        fleet.failing = load -> 1;
        fleet.run(5);
        fleet.mode = BrakeMode.OFF;
        fleet.run(0.25);
        assertThat(agent.lease()).isNull();
        assertThat(fleet.run(30)).isEqualTo(3);
        assertThat(fleet.status().state()).isEqualTo(BrakeState.OFF);

        fleet.mode = BrakeMode.AUTO;
        fleet.run(1);
        assertThat(agent.isStopped()).isTrue();
    }
}
