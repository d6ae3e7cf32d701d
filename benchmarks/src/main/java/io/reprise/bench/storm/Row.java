package io.reprise.bench.storm;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One scenario under one strategy, over one seed or several. Its figures are medians. */
record Row(Scenario scenario, Strategy strategy, List<Result> results) {
    static Row run(Scenario scenario, Strategy strategy, long seed, int seeds, @Nullable Consumer<String> trace) {
        return new Row(
                scenario,
                strategy,
                LongStream.range(0, seeds)
                        .mapToObj(i -> Run.of(scenario, strategy, seed + i, trace))
                        .toList());
    }

    double load() {
        return median(Result::load);
    }

    double success() {
        return median(Result::success);
    }

    double recoverySeconds() {
        return median(Result::recoverySeconds);
    }

    private double median(ToDoubleFunction<Result> figure) {
        double[] sorted = each(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    private DoubleStream each(ToDoubleFunction<Result> figure) {
        return results.stream().mapToDouble(figure);
    }

    private double worstLoad() {
        return each(Result::load).max().orElseThrow();
    }

    private double worstSuccess() {
        return each(Result::success).min().orElseThrow();
    }

    private double pooledSuccess() {
        double calls = each(result -> (double) result.calls()).sum();
        return calls == 0 ? 1 : each(result -> (double) result.successes()).sum() / calls;
    }

    Map<String, @Nullable Object> json() {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("scenario", scenario.name());
        json.put("strategy", strategy.id);
        json.put("load", load());
        json.put("success", success());
        json.put("recoverySeconds", Double.isInfinite(recoverySeconds()) ? null : recoverySeconds());
        if (results.size() > 1) {
            json.put("worstLoad", worstLoad());
            json.put("worstSuccess", worstSuccess());
            json.put("pooledSuccess", pooledSuccess());
        }
        return json;
    }

    static String heading(int seeds) {
        return columns("scenario", "strategy", "load", "success", "recovery")
                + (seeds > 1 ? spread("worst load", "worst success", "pooled success") : "");
    }

    String line() {
        String medians =
                columns(scenario.name(), strategy.id, times(load()), percent(success()), seconds(recoverySeconds()));
        return results.size() == 1
                ? medians
                : medians + spread(times(worstLoad()), percent(worstSuccess()), percent(pooledSuccess()));
    }

    private static String columns(String scenario, String strategy, String load, String success, String recovery) {
        return String.format("%-18s %-14s %8s %8s %9s", scenario, strategy, load, success, recovery);
    }

    private static String spread(String load, String success, String pooled) {
        return String.format(" %11s %14s %15s", load, success, pooled);
    }

    private static String times(double load) {
        return String.format(Locale.ROOT, "%.3fx", load);
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.2f%%", 100 * share);
    }

    static String seconds(double seconds) {
        return Double.isInfinite(seconds) ? "never" : String.format(Locale.ROOT, "%.1f s", seconds);
    }
}
