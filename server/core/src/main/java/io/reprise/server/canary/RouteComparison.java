package io.reprise.server.canary;

import io.reprise.server.canary.Assessment.ComparedMetric;
import io.reprise.server.canary.Assessment.ComparedRoute;
import java.util.Comparator;
import java.util.List;

/** Gathers one route's periods into rounds, and decides which metrics each round speaks of. */
final class RouteComparison {
    /** For each cohort in a round. With fewer, a rate is too lopsided for its score to be fair. */
    private static final int FEWEST_CALLS = 20;

    /** The share of its calls that the rest must fail for a round to be an outage. */
    private static final double OUTAGE = 0.5;

    private final Candidate.Subject subject;
    private final MetricComparison failures = new MetricComparison(Metric.FAILURES);
    private final MetricComparison attempts = new MetricComparison(Metric.ATTEMPTS);
    private final MetricComparison latency = new MetricComparison(Metric.LATENCY);
    private Round round = new Round();
    private long canaryCalls;
    private long restCalls;

    RouteComparison(Candidate.Subject subject) {
        this.subject = subject;
    }

    void add(Round period) {
        if (period.callsOfQuieterSide() == 0) {
            return;
        }
        canaryCalls += period.canary().calls();
        restCalls += period.rest().calls();
        round.add(period);
        if (round.callsOfQuieterSide() >= FEWEST_CALLS) {
            score();
            round = new Round();
        }
    }

    private void score() {
        failures.add(round, false);
        double ours = Metric.FAILURES.of(round.canary().all()).mean();
        double theirs = Metric.FAILURES.of(round.rest().all()).mean();
        // In an outage, attempts and latency only show how each policy gives up.
        if (theirs <= OUTAGE) {
            // Retries are meant to spend attempts and time on rescuing calls.
            boolean rescuesMore = theirs > ours + Metric.FAILURES.leastEffect(ours);
            attempts.add(round, rescuesMore);
            latency.add(round, rescuesMore);
        }
    }

    ComparedRoute assess(double odds) {
        List<ComparedMetric> metrics = List.of(failures.assess(odds), attempts.assess(odds), latency.assess(odds));
        Verdict worst = metrics.stream()
                .map(ComparedMetric::verdict)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return new ComparedRoute(subject.target(), subject.operation(), worst, canaryCalls, restCalls, metrics);
    }
}
