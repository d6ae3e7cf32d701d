package io.reprise.server.canary;

import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.util.Locale;

/** What the cohorts are compared on. Each is a mean, and higher is worse. */
public enum Metric {
    /** The share of calls that fail in the end. */
    FAILURES,
    /** Attempts per call. */
    ATTEMPTS,
    /** A call's duration, in milliseconds. */
    LATENCY;

    Tally of(Counts counts) {
        return switch (this) {
            case FAILURES -> new Tally(counts.failedCalls(), counts.get(Counter.CALLS));
            case ATTEMPTS -> new Tally(counts.get(Counter.ATTEMPTS), counts.get(Counter.CALLS));
            case LATENCY -> durations(counts);
        };
    }

    /** Agents time every retried call but only a sample of attempts, whose mean stands for the calls with just one. */
    private static Tally durations(Counts counts) {
        double calls = counts.get(Counter.CALLS);
        double timed = counts.get(Counter.TIMED);
        if (calls == 0 || timed == 0) {
            return Tally.NONE;
        }
        double attemptMillis = counts.get(Counter.TIMED_MICROS) / 1000.0 / timed;
        double total = counts.get(Counter.RETRIED_MILLIS) + attemptMillis * Math.max(0, calls - counts.reached(1));
        return new Tally(total, calls).times(Math.min(1, timed / calls));
    }

    /** The least rise above a value that counts as harm. */
    double leastEffect(double base) {
        return switch (this) {
            case FAILURES -> 0.005 + 0.2 * base;
            case ATTEMPTS -> 0.15 * Math.max(1, base);
            case LATENCY -> 10 + 0.25 * base;
        };
    }

    /** How far the canary is above what is tolerated, in the standard errors that independent calls would have. */
    double excess(Tally canary, Tally rest) {
        double pooled = canary.plus(rest).mean();
        double variance = switch (this) {
            case FAILURES -> Math.max(pooled * (1 - pooled), leastEffect(0));
            case ATTEMPTS -> Math.max(2 * Math.abs(pooled - 1), leastEffect(0));
            case LATENCY -> Math.pow(Math.max(pooled, leastEffect(0)), 2);
        };
        return (canary.mean() - rest.mean() - leastEffect(rest.mean()))
                / Math.sqrt(variance * (1 / canary.count() + 1 / rest.count()));
    }

    String contrast(double canary, double rest) {
        return switch (this) {
            case FAILURES ->
                String.format(Locale.ROOT, "%.2f%% of calls fail, against %.2f%%", 100 * canary, 100 * rest);
            case ATTEMPTS -> String.format(Locale.ROOT, "%.2f attempts a call, against %.2f", canary, rest);
            case LATENCY -> String.format(Locale.ROOT, "a mean latency of %.0f ms, against %.0f ms", canary, rest);
        };
    }
}
