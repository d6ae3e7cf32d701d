package io.reprise.bench.overhead;

import io.reprise.bench.Figures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** {@code ./bench overhead}: what a successful call costs, beside other libraries. */
public final class Overhead {
    private static final String PEER = "resilience4j";
    private static final List<String> LIBRARIES = List.of("bare", "reprise", PEER, "failsafe", "springRetry");
    private static final int WARM_UPS = 3;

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
        Map<String, Rounds.Cost> costs = Rounds.measure(
                threads + " thread(s)",
                LIBRARIES,
                WARM_UPS,
                library -> new OptionsBuilder()
                        .include(SuccessPath.class.getName() + "." + library + "$")
                        .threads(threads));
        double peer = Objects.requireNonNull(costs.get(PEER)).nanos();
        List<Row> rows = new ArrayList<>();
        costs.forEach((library, cost) ->
                rows.add(new Row(library, threads, cost.nanos(), cost.bytes(), cost.nanos() / peer)));
        return rows;
    }
}
