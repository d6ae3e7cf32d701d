package io.reprise.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackoffTest {
    private static final long MS = 1_000_000;

    private final SplittableRandom random = new SplittableRandom(3);

    private List<Long> waits(Backoff backoff, int retries) {
        return IntStream.rangeClosed(1, retries)
                .mapToObj(retry -> backoff.waitNanos(retry, 0, random) / MS)
                .toList();
    }

    @Test
    void waitsGrowToTheMax() {
        assertThat(waits(Backoff.BUILT_IN.withJitter(Jitter.NONE), 7))
                .containsExactly(100L, 200L, 400L, 800L, 1600L, 2000L, 2000L);
    }

    @Test
    void aScheduleRepeatsItsLastWaitAndImmediateFirstShiftsIt() {
        List<Duration> schedule = List.of(Duration.ofSeconds(10), Duration.ofSeconds(30));

        assertThat(waits(new Backoff(Duration.ZERO, 2, Duration.ZERO, Jitter.NONE, 0, true, schedule), 4))
                .containsExactly(0L, 10_000L, 30_000L, 30_000L);
    }

    @ParameterizedTest
    @CsvSource({"FULL, 0, 400", "EQUAL, 200, 400", "PROPORTIONAL, 300, 500", "DECORRELATED, 100, 600"})
    void eachJitterFillsItsRange(Jitter jitter, double least, double most) {
        Backoff backoff = Backoff.BUILT_IN.withJitter(jitter);

        DoubleSummaryStatistics waits = IntStream.range(0, 20_000)
                .mapToDouble(i -> backoff.waitNanos(3, 200 * MS, random) / (double) MS)
                .summaryStatistics();

        assertThat(waits.getMin()).isBetween(least, least + 1);
        assertThat(waits.getMax()).isBetween(most - 1, most);
        assertThat(waits.getAverage()).isCloseTo((least + most) / 2, within(4.0));
    }

    @Test
    void everyWaitLiesBetweenZeroAndTheMaxForAnyRetry() {
        List<Jitter> jitters = List.of(Jitter.values());
        for (int i = 0; i < 50_000; i++) {
            long max = random.nextLong(Duration.ofDays(7).toMillis()) >> random.nextInt(30);
            Backoff backoff = new Backoff(
                    Duration.ofMillis(max >> random.nextInt(32)),
                    random.nextDouble(1, 100),
                    Duration.ofMillis(max),
                    jitters.get(random.nextInt(jitters.size())),
                    random.nextDouble(),
                    random.nextBoolean(),
                    List.of());
            int retry = 1 + (random.nextInt(Integer.MAX_VALUE) >> random.nextInt(31));

            assertThat(backoff.waitNanos(retry, random.nextLong(Long.MAX_VALUE), random))
                    .isBetween(0L, max * MS);
        }
    }

    @Test
    void aSpreadThatCouldMakeAWaitNegativeIsRefused() {
        Duration wait = Duration.ofMillis(100);

        assertThatThrownBy(() -> new Backoff(wait, 2, wait, Jitter.PROPORTIONAL, 2, false, List.of()))
                .hasMessageContaining("backoff.spread");
    }
}
