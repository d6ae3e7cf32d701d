package io.reprise.server.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClockJumpTest {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private Duration passed = Duration.ZERO;
    private Duration error = Duration.ZERO;
    private final SteadyTime time =
            new SteadyTime(() -> START.plus(passed).plus(error).toEpochMilli(), () -> passed.toNanos());

    /** How far the steady time is from the true one. */
    private Duration offAfter(Duration wait) {
        passed = passed.plus(wait);
        return Duration.between(START.plus(passed), Instant.ofEpochMilli(time.millis()));
    }

    @ParameterizedTest
    @ValueSource(ints = {400, -400})
    void aJumpIsIgnoredUnlessItLasts(int days) {
        for (int slip = 0; slip < 3; slip++) {
            error = Duration.ofDays(days);
            assertThat(offAfter(MINUTE)).isZero();
            assertThat(offAfter(SteadyTime.DOUBTED_FOR.minusSeconds(1))).isZero();
            error = Duration.ZERO;
            assertThat(offAfter(MINUTE)).isZero();
        }

        error = Duration.ofDays(days);
        assertThat(offAfter(MINUTE)).isZero();
        assertThat(offAfter(SteadyTime.DOUBTED_FOR)).isEqualTo(error);
        assertThat(offAfter(MINUTE)).isEqualTo(error);
    }

    @Test
    void smallCorrectionsAreFollowedAtOnce() {
        for (int correction = 0; correction < 100; correction++) {
            error = error.plusMillis(correction % 2 == 0 ? 50 : 2000);
            assertThat(offAfter(MINUTE)).isEqualTo(error);
        }
    }

    @Test
    void deletionKeepsUpWithAGoodClockAndWaitsADayForOneThatIsAhead() {
        Horizon horizon = new Horizon(START);
        Instant ahead = START.plus(Duration.ofDays(400));

        assertThat(horizon.advance(START.plus(MINUTE), MINUTE)).isEqualTo(START.plus(MINUTE));
        assertThat(horizon.advance(Instant.EPOCH, MINUTE)).isEqualTo(START.plus(MINUTE));
        assertThat(horizon.advance(ahead, Horizon.BELIEVED_AFTER.minus(MINUTE)))
                .isBefore(START.plus(Duration.ofDays(2)));
        assertThat(horizon.advance(ahead, MINUTE)).isEqualTo(ahead);
    }
}
