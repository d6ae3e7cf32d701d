package io.reprise.bench.footprint;

import io.reprise.bench.Figures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** {@code ./bench backoff}: the heap and threads that calls hold while they wait to retry, beside other libraries. */
public final class Waiting {
    private static final List<String> LIBRARIES = List.of("reprise", "resilience4j", "failsafe");
    private static final int ROUNDS = 3;

    private Waiting() {}

    /** Medians over the rounds. */
    public record Row(String library, int calls, double bytesPerCall, int threads) {}

    public static void main(String[] args) throws IOException, InterruptedException {
        boolean json = Figures.wantsJson(args, "backoff");
        String classPath = System.getProperty("java.class.path");
        List<Row> rows = new ArrayList<>();
        for (int calls : List.of(10_000, 100_000)) {
            Probes.medians(
                            LIBRARIES,
                            ROUNDS,
                            library -> Probes.jvm(classPath, WaitingProbe.class, Map.of(), library, "" + calls))
                    .forEach((library, figures) -> rows.add(new Row(library, calls, figures[0], (int) figures[1])));
        }
        if (json) {
            Figures.printJson(rows);
            return;
        }
        System.out.printf("%-14s %8s %8s %8s%n", "library", "calls", "B/call", "threads");
        rows.forEach(row ->
                System.out.printf("%-14s %8d %8.1f %8d%n", row.library, row.calls, row.bytesPerCall, row.threads));
    }
}
