package io.reprise.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RationTest {
    private final Ration ration = new Ration(1800, 0);

    @Test
    void waitsWithinOneTimeoutAddUp() {
        ration.spend(1300, 1700);
        ration.spend(1700, 2000);
        assertThat(ration.leftNanos(3400)).isEqualTo(200);
    }

    @Test
    void occasionalWaitsNeverUseItUp() {
        for (long now = 0; now < 1_000_000; now += 1200) {
            assertThat(ration.leftNanos(now)).isGreaterThan(700);
            ration.spend(now, now + 35);
        }
        assertThat(ration.leftNanos(2_000_000)).isEqualTo(900);
    }
}
