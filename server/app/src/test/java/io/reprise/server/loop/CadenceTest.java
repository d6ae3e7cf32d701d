package io.reprise.server.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.Test;

class CadenceTest {
    private static List<Long> millisOfTurns(Duration period, int turns, LongPredicate failsAtMillis) {
        Cadence cadence = new Cadence(period);
        List<Long> millis = new ArrayList<>();
        for (long nanos = 0; millis.size() < turns; ) {
            nanos += cadence.nanosToNextTurn(nanos);
            long now = Duration.ofNanos(nanos).toMillis();
            millis.add(now);
            cadence.ran(!failsAtMillis.test(now));
        }
        return millis;
    }

    @Test
    void aTaskThatFailsOnceIsTriedASecondLaterAndThenKeepsItsRate() {
        assertThat(millisOfTurns(Duration.ofSeconds(30), 4, at -> at == 30_000))
                .containsExactly(30_000L, 31_000L, 60_000L, 90_000L);
    }

    @Test
    void aTaskThatKeepsFailingReturnsToItsRate() {
        assertThat(millisOfTurns(Duration.ofSeconds(30), 8, at -> true))
                .containsExactly(30_000L, 31_000L, 33_000L, 37_000L, 45_000L, 60_000L, 90_000L, 120_000L);
    }

    @Test
    void failureDoesNotSlowAFrequentTask() {
        assertThat(millisOfTurns(Duration.ofMillis(500), 3, at -> true)).containsExactly(500L, 1_000L, 1_500L);
    }
}
