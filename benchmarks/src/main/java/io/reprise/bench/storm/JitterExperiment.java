package io.reprise.bench.storm;

import io.reprise.policy.Backoff;
import io.reprise.policy.Jitter;
import io.reprise.time.VirtualTime;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/**
 * {@code ./bench jitter}: the AWS Architecture Blog's experiment on backoff and jitter, run with the shipped
 * {@link Backoff}. A hundred clients each read one row and then write it if it has not changed, until they succeed.
 */
public final class JitterExperiment {
    private static final int CLIENTS = 100;
    private static final int RUNS = 100;
    private static final Backoff DOUBLING = Backoff.exponential(Duration.ofMillis(10), Duration.ofSeconds(2));

    /**
     * One kind of backoff.
     *
     * @param writes the mean over all runs
     * @param reference the same from the simulator of the blog's authors
     */
    record Finding(String backoff, double writes, int reference) {}

    private final VirtualTime time = new VirtualTime();
    private final Backoff backoff;
    private final SplittableRandom random;
    private int version;
    private int writes;

    private JitterExperiment(Backoff backoff, long seed) {
        this.backoff = backoff;
        random = new SplittableRandom(seed);
    }

    public static void main(String[] arguments) {
        if (List.of(arguments).equals(List.of("--json"))) {
            System.out.println(StormLab.json(run()));
        } else if (arguments.length == 0) {
            System.out.printf("%-14s %8s %10s %11s%n", "backoff", "writes", "reference", "difference");
            for (Finding each : run()) {
                double difference = 100 * (each.writes / each.reference - 1);
                System.out.printf(
                        Locale.ROOT,
                        "%-14s %8.0f %10d %+10.1f%%%n",
                        each.backoff,
                        each.writes,
                        each.reference,
                        difference);
            }
        } else {
            System.err.println("Usage: ./bench jitter [--json]");
            System.exit(2);
        }
    }

    static List<Finding> run() {
        return List.of(
                new Finding("none", meanWrites(Backoff.fixed(Duration.ZERO)), 2425),
                new Finding("exponential", meanWrites(DOUBLING.withJitter(Jitter.NONE)), 1851),
                new Finding("equal-jitter", meanWrites(DOUBLING.withJitter(Jitter.EQUAL)), 812),
                new Finding("full-jitter", meanWrites(DOUBLING.withJitter(Jitter.FULL)), 796));
    }

    private static double meanWrites(Backoff backoff) {
        return LongStream.range(0, RUNS)
                .map(seed -> new JitterExperiment(backoff, seed).writes())
                .average()
                .orElseThrow();
    }

    private int writes() {
        for (int client = 0; client < CLIENTS; client++) {
            time.schedule(oneWay(), () -> read(0));
        }
        time.advance(Duration.ofDays(1));
        return writes;
    }

    /** A read has reached the row. Its answer travels back, and then the write travels out. */
    private void read(int retries) {
        int seen = version;
        time.schedule(oneWay() + oneWay(), () -> {
            writes++;
            if (seen == version) {
                version++;
            } else {
                time.schedule(oneWay() + backoff.waitNanos(retries + 1, 0, random) + oneWay(), () -> read(retries + 1));
            }
        });
    }

    private long oneWay() {
        return (long) Math.abs(random.nextGaussian(10e6, 2e6));
    }
}
