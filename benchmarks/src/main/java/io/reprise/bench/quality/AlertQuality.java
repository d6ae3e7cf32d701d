package io.reprise.bench.quality;

import io.reprise.bench.Figures;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** How often the built-in alert rules cry wolf, and how many real spikes they catch. Numbers given are the seeds. */
public final class AlertQuality {
    private static final int ROUTES = 200;
    private static final int HOURS = 24;
    private static final List<Long> SEEDS = List.of(101L, 102L, 103L, 104L);
    private static final String SEED = "\\d{1,18}";

    private AlertQuality() {}

    public static void main(String[] args) throws IOException {
        String[] options = Arrays.stream(args).filter(arg -> !arg.matches(SEED)).toArray(String[]::new);
        boolean json = Figures.wantsJson(options, "alert-quality [SEED...]");
        List<Long> given = Arrays.stream(args)
                .filter(arg -> arg.matches(SEED))
                .map(Long::valueOf)
                .toList();
        List<FleetDay.Score> scores = (given.isEmpty() ? SEEDS : given)
                .parallelStream()
                        .map(seed -> new FleetDay(seed, ROUTES, HOURS).run())
                        .toList();
        if (json) {
            Figures.printJson(scores);
            return;
        }
        System.out.printf(
                Locale.ROOT,
                "%d routes for %d hours. Wanted: at most 1 false alert, and 99%% of spikes caught.%n%n",
                ROUTES,
                HOURS);
        System.out.println("seed  deploys  false alerts  spikes  caught  repeated pages  median wait  slowest");
        for (FleetDay.Score score : scores) {
            System.out.printf(
                    Locale.ROOT,
                    "%4d  %7d  %12d  %6d  %6d  %14d  %9.1f s  %5.1f s%n",
                    score.seed(),
                    score.deploys(),
                    score.falseAlerts().size(),
                    score.spikes(),
                    score.caught(),
                    score.repeatedPages(),
                    score.medianSecondsToPage(),
                    score.slowestSecondsToPage());
        }
        scores.forEach(score ->
                score.falseAlerts().forEach(alert -> System.out.println("False, seed " + score.seed() + ": " + alert)));
    }
}
