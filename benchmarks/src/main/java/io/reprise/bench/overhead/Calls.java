package io.reprise.bench.overhead;

import io.reprise.bench.Figures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** {@code ./bench calls}: what futures, writes, a retry and finding a target cost, beside Resilience4j. */
public final class Calls {
    private static final int WARM_UPS = 3;
    private static final List<Path> PATHS = List.of(
            new Path("callAsync, answered at once", OtherPaths.Async.class, Map.of("late", "false")),
            new Path("callAsync, answered later", OtherPaths.Async.class, Map.of("late", "true")),
            new Path("write", OtherPaths.Write.class, Map.of()),
            new Path("fail once, then succeed", OtherPaths.FailOnce.class, Map.of()),
            new Path("lookup among 100 targets", OtherPaths.Lookup.class, Map.of("targets", "100")),
            new Path("lookup among 1,000 targets", OtherPaths.Lookup.class, Map.of("targets", "1000")));

    private Calls() {}

    /** Medians over the rounds. The ratio is of Reprise's time to Resilience4j's. */
    public record Row(String path, Rounds.Cost reprise, Rounds.Cost resilience4j, double ratio) {}

    private record Path(String name, Class<?> benchmark, Map<String, String> parameters) {
        ChainedOptionsBuilder through(String library) {
            ChainedOptionsBuilder options =
                    new OptionsBuilder().include(benchmark.getCanonicalName() + "." + library + "$");
            parameters.forEach(options::param);
            return options;
        }
    }

    public static void main(String[] args) throws IOException, RunnerException {
        boolean json = Figures.wantsJson(args, "calls");
        List<Row> rows = new ArrayList<>();
        for (Path path : PATHS) {
            Map<String, Rounds.Cost> costs =
                    Rounds.measure(path.name, List.of("reprise", "resilience4j"), WARM_UPS, path::through);
            Rounds.Cost own = Objects.requireNonNull(costs.get("reprise"));
            Rounds.Cost peer = Objects.requireNonNull(costs.get("resilience4j"));
            rows.add(new Row(path.name, own, peer, own.nanos() / peer.nanos()));
        }
        if (json) {
            Figures.printJson(rows);
            return;
        }
        System.out.printf("%-28s %10s %6s %15s %6s %6s%n", "path", "Reprise ns", "B", "Resilience4j ns", "B", "ratio");
        for (Row row : rows) {
            System.out.printf(
                    "%-28s %10.1f %6.0f %15.1f %6.0f %6.2f%n",
                    row.path,
                    row.reprise.nanos(),
                    row.reprise.bytes(),
                    row.resilience4j.nanos(),
                    row.resilience4j.bytes(),
                    row.ratio);
        }
    }
}
