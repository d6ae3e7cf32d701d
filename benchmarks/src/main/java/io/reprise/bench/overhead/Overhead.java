package io.reprise.bench.overhead;

import io.reprise.bench.Figures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** {@code ./bench overhead}: what a successful call costs, beside other libraries. */
public final class Overhead {
    private static final String PEER = "resilience4j";
    private static final List<String> LIBRARIES = List.of("bare", "reprise", PEER, "failsafe", "springRetry");

    /** The libraries take turns, a fresh JVM each, so that a noisy stretch does not fall on one of them. */
    private static final int ROUNDS = 3;

    private Overhead() {}

    /** A library's medians over the rounds. The ratio is to Resilience4j on as many threads. */
    public record Row(String library, int threads, double nanosPerCall, double bytesPerCall, double ratio) {}

    public static void main(String[] args) throws IOException, RunnerException {
        boolean json = Figures.wantsJson(args, "overhead");
        List<Row> rows = new ArrayList<>(measure(1));
        rows.addAll(measure(2));
        if (json) {
            Figures.printJson(rows);
            return;
        }
        System.out.printf("%-14s %7s %9s %9s %16s%n", "library", "threads", "ns/call", "B/call", "x Resilience4j");
        for (Row row : rows) {
            System.out.printf(
                    "%-14s %7d %9.1f %9.1f %16.2f%n",
                    row.library, row.threads, row.nanosPerCall, row.bytesPerCall, row.ratio);
        }
    }

    private static List<Row> measure(int threads) throws RunnerException {
        Map<String, List<RunResult>> runs = new LinkedHashMap<>();
        for (int round = 1; round <= ROUNDS; round++) {
            System.err.printf("%d thread(s), round %d of %d%n", threads, round, ROUNDS);
            for (String library : LIBRARIES) {
                runs.computeIfAbsent(library, any -> new ArrayList<>()).add(run(library, threads));
            }
        }
        double peer = median(Objects.requireNonNull(runs.get(PEER)), Overhead::nanos);
        List<Row> rows = new ArrayList<>();
        runs.forEach((library, results) -> {
            double nanos = median(results, Overhead::nanos);
            rows.add(new Row(library, threads, nanos, median(results, Overhead::bytes), nanos / peer));
        });
        return rows;
    }

    private static RunResult run(String library, int threads) throws RunnerException {
        return new Runner(new OptionsBuilder()
                        .include(SuccessPath.class.getName() + "." + library + "$")
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.NANOSECONDS)
                        .threads(threads)
                        .forks(1)
                        .warmupIterations(3)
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
