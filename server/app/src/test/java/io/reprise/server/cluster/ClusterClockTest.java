package io.reprise.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ClusterClockTest {
    private static final Instant THEN = Instant.parse("2001-01-01T00:00:00Z");
    private static final long HOUR = Duration.ofHours(1).toNanos();

    @Test
    void itFollowsTheDatabaseButNotAnAnswerTooSlowToProveItWrong() {
        ClusterClock clock = new ClusterClock();
        long now = System.nanoTime();
        clock.set(THEN, now, now);
        assertThat(clock.instant()).isBetween(THEN, THEN.plusSeconds(600));

        clock.set(THEN, now - 4 * HOUR, now);
        assertThat(clock.instant()).isBetween(THEN, THEN.plusSeconds(600));

        clock.set(THEN.minusSeconds(7_200), now, now);
        assertThat(clock.instant()).isBefore(THEN);
    }
}
