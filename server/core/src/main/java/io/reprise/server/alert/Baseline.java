package io.reprise.server.alert;

import io.reprise.server.policy.model.RuleKind;
import io.reprise.telemetry.Counts;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What is usual for one route: each ratio's average, in which older minutes fade. A minute is learned only when the one
 * after it is over, and only if there has been no alert since it began. So an incident freezes the baseline as it was
 * before the trouble started.
 */
final class Baseline {
    /** A minute of this age counts for about a third. */
    static final Duration MEMORY = Duration.ofHours(6);

    static final int FEWEST_MINUTES = 5;
    private static final int FEWEST_CALLS = 200;
    private static final long MINUTE = 60_000;
    private static final List<RuleKind> KINDS =
            Arrays.stream(RuleKind.values()).filter(RuleKind::isShare).toList();

    private final LongSupplier lastAlertAt;
    private final Sums learned = new Sums(0);
    private Sums previous = new Sums(0);
    private Sums current = new Sums(0);
    private long minutesLearned;

    Baseline(LongSupplier lastAlertAt) {
        this.lastAlertAt = lastAlertAt;
    }

    void add(long at, Counts counts) {
        if (at >= current.start + MINUTE) {
            if (previous.start > lastAlertAt.getAsLong()) {
                learned.fadeAndAdd(previous);
                minutesLearned++;
            }
            previous = current;
            current = new Sums(at);
        }
        current.add(counts);
    }

    /** Learns at once from calm times that are over. */
    void seed(long at, Counts counts, long minutes) {
        learned.start = at;
        learned.add(counts);
        minutesLearned += minutes;
    }

    /** When the route last had traffic, to within a minute. */
    long lastActive() {
        return Math.max(current.start, learned.start);
    }

    /** Null until enough is known. */
    @Nullable
    Double of(RuleKind kind) {
        int i = KINDS.indexOf(kind);
        if (i < 0 || minutesLearned < FEWEST_MINUTES || learned.totals[i] < FEWEST_CALLS) {
            return null;
        }
        return learned.hits[i] / learned.totals[i];
    }

    private static final class Sums {
        final double[] hits = new double[KINDS.size()];
        final double[] totals = new double[KINDS.size()];
        long start;

        Sums(long start) {
            this.start = start;
        }

        void add(Counts counts) {
            for (int i = 0; i < hits.length; i++) {
                hits[i] += (double) Measures.hits(KINDS.get(i), counts);
                totals[i] += (double) Measures.total(KINDS.get(i), counts);
            }
        }

        void fadeAndAdd(Sums later) {
            double left = Math.exp((double) Math.min(0, start - later.start) / (double) MEMORY.toMillis());
            for (int i = 0; i < hits.length; i++) {
                hits[i] = hits[i] * left + later.hits[i];
                totals[i] = totals[i] * left + later.totals[i];
            }
            start = later.start;
        }
    }
}
