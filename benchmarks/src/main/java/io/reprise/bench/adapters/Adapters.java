package io.reprise.bench.adapters;

import io.reprise.bench.Figures;
import io.reprise.bench.overhead.Rounds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** {@code ./bench adapters}: what each adapter adds to a successful call, and whether large bodies stream through. */
public final class Adapters {
    static final String BARE = "bare";
    static final String REPRISE = "reprise";
    static final String PEER = "resilience4j";

    private static final double NEGLIGIBLE_NANOS = 1000;

    /** A whole client takes longer to compile than a lambda does. */
    private static final int WARM_UPS = 6;

    private Adapters() {}

    /** The target is met by adding at most half of what Resilience4j adds, or under a microsecond. */
    public record Row(
            String adapter,
            double bareNanos,
            double repriseAddsNanos,
            double resilience4jAddsNanos,
            double repriseAddsBytes,
            double resilience4jAddsBytes,
            boolean met) {}

    public record Report(List<Row> calls, List<LargeBodies.Result> transfers) {}

    public static void main(String[] args) throws IOException, InterruptedException, RunnerException {
        List<String> chosen = new ArrayList<>(List.of(args));
        boolean json = chosen.remove("--json");
        if (!Cases.names().containsAll(chosen)) {
            System.err.println("usage: ./bench adapters [--json] [" + String.join("|", Cases.names()) + "]...");
            System.exit(1);
        }
        Report report = new Report(new ArrayList<>(), new ArrayList<>());
        for (String adapter : chosen.isEmpty() ? Cases.names() : chosen) {
            report.calls.add(measure(adapter));
            if (Cases.named(adapter) instanceof Transfer) {
                report.transfers.addAll(LargeBodies.measure(adapter));
            }
        }
        if (json) {
            Figures.printJson(report);
        } else {
            print(report);
        }
    }

    private static Row measure(String adapter) throws RunnerException {
        var costs = Rounds.measure(
                adapter,
                List.of(BARE, REPRISE, PEER),
                WARM_UPS,
                way -> new OptionsBuilder()
                        .include(StubbedCall.class.getName())
                        .param("adapter", adapter)
                        .param("way", way));
        Rounds.Cost bare = Objects.requireNonNull(costs.get(BARE));
        Rounds.Cost ours = Objects.requireNonNull(costs.get(REPRISE)).minus(bare);
        Rounds.Cost peers = Objects.requireNonNull(costs.get(PEER)).minus(bare);
        boolean met = ours.nanos() <= peers.nanos() / 2 || ours.nanos() < NEGLIGIBLE_NANOS;
        return new Row(adapter, bare.nanos(), ours.nanos(), peers.nanos(), ours.bytes(), peers.bytes(), met);
    }

    private static void print(Report report) {
        System.out.printf(
                "%-16s %9s %22s %22s  %s%n", "adapter", "bare, ns", "Reprise adds", "Resilience4j adds", "target");
        for (Row row : report.calls) {
            System.out.printf(
                    "%-16s %9.0f %10.0f ns %6.0f B %10.0f ns %6.0f B  %s%n",
                    row.adapter,
                    row.bareNanos,
                    row.repriseAddsNanos,
                    row.repriseAddsBytes,
                    row.resilience4jAddsNanos,
                    row.resilience4jAddsBytes,
                    row.met ? "met" : "MISSED");
        }
        System.out.printf("%n1 GiB with a %s heap%n", LargeBodies.HEAP);
        for (LargeBodies.Result each : report.transfers) {
            System.out.printf(
                    "%-16s %-9s %6.1f s  %s%n",
                    each.adapter(), each.direction(), each.seconds(), each.streamed() ? "streamed" : "FAILED");
        }
    }
}
