package io.reprise.server.alert;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.model.AlertRule;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.RuleKind;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A rule in force. Times are in milliseconds.
 *
 * @param threshold 0 for a kind that only counts
 */
record Rule(
        String name,
        RuleKind kind,
        List<String> receivers,
        Scope scope,
        List<String> causes,
        double threshold,
        double baselineFactor,
        int minCount,
        long window,
        long notice,
        long pendingFor,
        long resolveAfter) {

    /** A kind that is either true or false is looked at every second, and counts as true for a little longer. */
    private static final Duration STATE_WINDOW = Duration.ofSeconds(2);

    /** A baseline never lifts the limit past this, or a route that has slowly got worse could fail wholly unseen. */
    private static final double HIGHEST_LIFT = 0.9;

    /** The rules that are switched on, by name. */
    static Map<String, Rule> enabledIn(Catalog catalog) {
        Map<String, Rule> rules = new TreeMap<>();
        Stream.concat(AlertRule.BUILT_IN.keySet().stream(), catalog.all(Kind.ALERT).keySet().stream())
                .filter(name -> Boolean.TRUE.equals(catalog.alert(name).enabled()))
                .forEach(name -> rules.put(name, of(name, catalog.alert(name))));
        return rules;
    }

    static Rule of(String name, AlertRule filledIn) {
        List<String> causes = requireNonNullElse(filledIn.causes(), List.of());
        return new Rule(
                name,
                requireNonNull(filledIn.kind()),
                requireNonNull(filledIn.receivers()),
                new Scope(filledIn),
                causes,
                requireNonNullElse(filledIn.threshold(), 0.0),
                // The baseline is of all causes together, which says nothing of a chosen few.
                causes.isEmpty() ? requireNonNullElse(filledIn.baselineFactor(), 0.0) : 0.0,
                requireNonNullElse(filledIn.minCount(), 1),
                requireNonNullElse(filledIn.window(), STATE_WINDOW).toMillis(),
                requireNonNullElse(filledIn.notice(), Duration.ZERO).toMillis(),
                requireNonNull(filledIn.pendingFor()).toMillis(),
                requireNonNull(filledIn.resolveAfter()).toMillis());
    }

    /** For counts that come in long steps, within which a pending period cannot be seen. */
    Rule inSteps(long step) {
        long wholeSteps = pendingFor - (pendingFor % step);
        return new Rule(
                name,
                kind,
                receivers,
                scope,
                causes,
                threshold,
                baselineFactor,
                minCount,
                window,
                notice,
                wholeSteps,
                resolveAfter);
    }

    /** The calls that a ratio is judged on: as many as make {@code minCount} at the threshold. */
    long volume() {
        return kind.isShare() ? (long) Math.ceil(minCount / threshold) : 0;
    }

    /** The calls that must be seen before an alert can resolve. */
    long enoughToResolve() {
        return Math.max(volume(), minCount);
    }

    /** The ratio at which it fires. */
    double limit(double baseline) {
        return Math.max(threshold, Math.min(HIGHEST_LIFT, baselineFactor * baseline));
    }

    /** The ratio under which it resolves: halfway back to normal. */
    double calm(double baseline) {
        double limit = limit(baseline);
        return (limit + (baselineFactor > 0 && baseline < limit ? baseline : 0)) / 2;
    }
}
