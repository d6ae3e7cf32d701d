package io.reprise.server.canary;

import io.reprise.server.canary.Assessment.ComparedMetric;

/**
 * One metric of one route. Harm must last, which the {@link Wager} tests, and must show on most of the canary's agents,
 * which the {@link Panel}s do. Counting calls as independent would prove neither.
 */
final class MetricComparison {
    /** The excess, in standard errors, at which a round scores all it can. */
    private static final double FULL_SCORE = 1.5;

    /** One-sided 95%. */
    private static final double RULED_OUT = -1.645;

    private static final int FEWEST_ROUNDS = 10;

    private final Metric metric;
    private final Wager wager = new Wager();
    private final Panel canaryAgents = new Panel();
    private final Panel restAgents = new Panel();
    private Tally canary = Tally.NONE;
    private Tally rest = Tally.NONE;
    private double restCount;

    MetricComparison(Metric metric) {
        this.metric = metric;
    }

    /** An excused round counts towards the figures, and never as evidence of harm. */
    void add(Round round, boolean excused) {
        Tally ours = metric.of(round.canary().all());
        Tally theirs = metric.of(round.rest().all());
        if (ours.count() == 0 || theirs.count() == 0) {
            return;
        }
        double excess = metric.excess(canaryAgents.betterHalf(metric, round.canary()), theirs);
        wager.play(Math.max(-1, Math.min(excused ? 0 : 1, excess / FULL_SCORE)));
        canaryAgents.add(metric, round.canary());
        restAgents.add(metric, round.rest());
        canary = canary.plus(ours);
        // Weighted as the canary's calls were, so a shift of traffic between cohorts in a bad period is no difference.
        rest = rest.plus(theirs.times(ours.count() / theirs.count()));
        restCount += theirs.count();
    }

    /** Harm is proven when the wager's fortune reaches {@code odds}. */
    ComparedMetric assess(double odds) {
        if (wager.rounds() == 0) {
            return new ComparedMetric(metric, Verdict.TOO_LITTLE_DATA, null, null, null, 0);
        }
        double evidence = Math.log(Math.max(1, Math.min(odds, wager.fortune()))) / Math.log(odds);
        double tolerated = rest.mean() + metric.leastEffect(rest.mean());
        return new ComparedMetric(metric, verdict(odds), canary.mean(), rest.mean(), tolerated, evidence);
    }

    private Verdict verdict(double odds) {
        if (wager.fortune() >= odds && canaryAgents.isAbove(restAgents, metric)) {
            return Verdict.WORSE;
        }
        double excess = metric.excess(canary, new Tally(rest.mean() * restCount, restCount));
        if (excess > 0 || wager.fortune() > 1) {
            return Verdict.SUSPECT;
        }
        return wager.rounds() >= FEWEST_ROUNDS && excess <= RULED_OUT ? Verdict.FINE : Verdict.TOO_LITTLE_DATA;
    }
}
