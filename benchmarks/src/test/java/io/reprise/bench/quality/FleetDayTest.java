package io.reprise.bench.quality;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FleetDayTest {
    @Test
    void threeHoursOfTheFleetRaiseNoFalseAlertAndMissNoSpike() {
        FleetDay.Score score = new FleetDay(7, 100, 3).run();

        assertThat(score.deploys()).isEqualTo(100);
        assertThat(score.falseAlerts()).isEmpty();
        assertThat(score.spikes()).isGreaterThan(40);
        assertThat(score.caught()).isEqualTo(score.spikes());
        assertThat(score.repeatedPages()).isZero();
    }
}
