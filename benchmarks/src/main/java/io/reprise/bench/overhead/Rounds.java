package io.reprise.bench.overhead;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times rivals with JMH. They take turns, a fresh JVM each, so that a noisy stretch does not fall on one of them. */
public final class Rounds {
    private static final int ROUNDS = 3;

    private Rounds() {}

    /** A call's medians over the rounds. */
    public record Cost(double nanos, double bytes) {
        public Cost minus(Cost other) {
            return new Cost(nanos - other.nanos, bytes - other.bytes);
        }
    }

    /**
     * Returns the costs in the rivals' order.
     *
     * @param warmUps how many half seconds each JVM runs before it is timed
     */
    public static Map<String, Cost> measure(
            String title, List<String> rivals, int warmUps, Function<String, ChainedOptionsBuilder> benchmark)
            throws RunnerException {
        Map<String, List<RunResult>> runs = new LinkedHashMap<>();
        for (int round = 1; round <= ROUNDS; round++) {
            System.err.printf("%s, round %d of %d%n", title, round, ROUNDS);
            for (String rival : rivals) {
                runs.computeIfAbsent(rival, any -> new ArrayList<>()).add(run(benchmark.apply(rival), warmUps));
            }
        }
        Map<String, Cost> costs = new LinkedHashMap<>();
        runs.forEach((rival, results) ->
                costs.put(rival, new Cost(median(results, Rounds::nanos), median(results, Rounds::bytes))));
        return costs;
    }

    private static RunResult run(ChainedOptionsBuilder benchmark, int warmUps) throws RunnerException {
        return new Runner(benchmark
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.NANOSECONDS)
                        .forks(1)
                        .warmupIterations(warmUps)
                        .warmupTime(TimeValue.milliseconds(500))
                        .measurementIterations(3)
                        .measurementTime(TimeValue.milliseconds(500))
                        .addProfiler(GCProfiler.class)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle();
    }

    private static double nanos(RunResult result) {
        return result.getPrimaryResult().getScore();
    }

    private static double bytes(RunResult result) {
        return Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
                .getScore();
    }

    private static double median(List<RunResult> results, ToDoubleFunction<RunResult> figure) {
        return results.stream().mapToDouble(figure).sorted().toArray()[results.size() / 2];
    }
}
