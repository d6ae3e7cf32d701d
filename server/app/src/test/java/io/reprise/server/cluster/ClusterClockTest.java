package io.reprise.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ClusterClockTest {
    private static final Instant THEN = Instant.parse("2001-01-01T00:00:00Z");

    /** Corrections stay under five seconds, past which they would be doubted as a jump. */
    @Test
    void itFollowsTheDatabaseButNotAnAnswerTooSlowToProveItWrong() {
        ClusterClock clock = new ClusterClock();
        long now = System.nanoTime();
        clock.set(THEN, now, now);
        assertRunsFrom(THEN, now, clock);

        clock.set(THEN, now - Duration.ofSeconds(6).toNanos(), now);
        assertRunsFrom(THEN, now, clock);

        clock.set(THEN.minusSeconds(3), now, now);
        assertRunsFrom(THEN.minusSeconds(3), now, clock);
    }

    private static void assertRunsFrom(Instant start, long startNanos, ClusterClock clock) {
        Instant earliest = start.plusNanos(System.nanoTime() - startNanos).minusMillis(5);
        Instant told = clock.instant();
        assertThat(told).isBetween(earliest, start.plusNanos(System.nanoTime() - startNanos));
    }
}
