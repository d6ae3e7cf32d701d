package io.reprise.bench.storm;

import static org.assertj.core.api.Assertions.assertThat;

import io.reprise.bench.storm.Scenario.Fault;
import io.reprise.bench.storm.Scenario.Tier;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChainBoundTest {
    private static final int CHAINS = 300;

    @Test
    void noCallSendsTheLeafMoreThanOnePlusTheSumOfRetries() {
        int retriedFromAbove = 0;
        for (int seed = 0; seed < CHAINS; seed++) {
            Scenario scenario = randomScenario(new SplittableRandom(seed));
            int most = Run.of(scenario, Strategy.REPRISE, seed, null).mostAttempts();
            assertThat(most).as("seed %d: %s", seed, scenario).isLessThanOrEqualTo(bound(scenario));
            int ofLastTier = scenario.chain().get(scenario.chain().size() - 1).retries();
            retriedFromAbove += most > 1 + ofLastTier ? 1 : 0;
        }
        assertThat(retriedFromAbove)
                .as("chains in which upper tiers added attempts")
                .isGreaterThan(CHAINS / 5);
    }

    @Test
    void theSameChainsBreakTheBoundWithoutMarks() {
        assertThat(IntStream.range(0, 20)).anyMatch(seed -> {
            Scenario scenario = randomScenario(new SplittableRandom(seed));
            return Run.of(scenario, Strategy.CAPS, seed, null).mostAttempts() > bound(scenario);
        });
    }

    private static int bound(Scenario scenario) {
        return 1 + scenario.chain().stream().mapToInt(Tier::retries).sum();
    }

    /** Timeouts are in no order, so callers often give up on work that is still retrying below them. */
    private static Scenario randomScenario(SplittableRandom random) {
        List<Tier> chain = IntStream.range(0, random.nextInt(1, 7))
                .mapToObj(tier -> new Tier(random.nextInt(4), Duration.ofMillis(5L << random.nextInt(11)), true))
                .toList();
        boolean queues = random.nextBoolean();
        Fault fault = new Fault(
                Duration.ofSeconds(10),
                sometimes(random),
                random.nextInt(4) == 0 ? random.nextDouble() : Double.POSITIVE_INFINITY,
                Duration.ofMillis(100),
                Duration.ZERO,
                queues ? random.nextDouble(0.05, 0.6) : 0,
                Duration.ofMillis(queues ? random.nextInt(5000) : 0),
                sometimes(random),
                sometimes(random),
                0);
        return new Scenario(
                "random",
                random.nextDouble(2, 20),
                1 << random.nextInt(7),
                chain,
                1,
                0,
                Duration.ofMillis(random.nextInt(1, 500)),
                random.nextInt(4) == 0,
                fault);
    }

    /** A share that is often none and often all. */
    private static double sometimes(SplittableRandom random) {
        return Math.max(0, Math.min(1, random.nextDouble(-1, 1.5)));
    }
}
