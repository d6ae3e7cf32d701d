package io.reprise.bench.canary;

import io.reprise.bench.Figures;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code ./bench canary}: how often a harmless canary is rolled back, and how soon a harmful one is. */
public final class CanaryLab {
    private static final int RUNS = 300;
    private static final int SECONDS = 1800;

    private CanaryLab() {}

    public static void main(String[] args) throws IOException {
        boolean json = Figures.wantsJson(args, "canary");
        List<Finding> findings =
                Situation.ALL.stream().map(each -> measure(each, RUNS, SECONDS)).toList();
        if (json) {
            Figures.printJson(findings);
            return;
        }
        String columns = "%-38s %-9s %-7s %-20s %-20s %s%n";
        System.out.printf("%d runs of %d s each: the share of runs, and the median time%n%n", RUNS, SECONDS);
        System.out.printf(columns, "situation", "change", "agents", "rolled back", "found fine", "by a plain z-test");
        for (Finding each : findings) {
            System.out.printf(
                    columns,
                    each.situation,
                    each.harmful ? "harmful" : "harmless",
                    each.canaryAgents + "/" + each.agents,
                    each.rolledBack.describe(),
                    each.foundFine.describe(),
                    each.byPlainTest.describe());
        }
    }

    static Finding measure(Situation situation, int runs, int seconds) {
        List<Trial> trials = IntStream.range(0, runs)
                .parallel()
                .mapToObj(seed -> Trial.run(situation, seed, seconds))
                .toList();
        return new Finding(
                situation.name(),
                situation.harmful(),
                situation.canaryAgents(),
                situation.agents(),
                Outcome.of(trials, Trial::rolledBack),
                Outcome.of(trials, Trial::fine),
                Outcome.of(trials, Trial::naive));
    }

    record Finding(
            String situation,
            boolean harmful,
            int canaryAgents,
            int agents,
            Outcome rolledBack,
            Outcome foundFine,
            Outcome byPlainTest) {}

    /** The share of runs in which something happened, and its median time in those. */
    record Outcome(double share, @Nullable Integer medianSeconds) {
        static Outcome of(List<Trial> trials, ToIntFunction<Trial> when) {
            int[] times = trials.stream()
                    .mapToInt(when)
                    .filter(second -> second != Trial.NEVER)
                    .sorted()
                    .toArray();
            return new Outcome(
                    (double) times.length / trials.size(),
                    times.length == 0 ? null : Integer.valueOf(times[times.length / 2]));
        }

        String describe() {
            return String.format(Locale.ROOT, "%5.1f%%", 100 * share)
                    + (medianSeconds == null ? "" : " at " + medianSeconds + " s");
        }
    }
}
