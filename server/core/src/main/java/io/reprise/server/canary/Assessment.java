package io.reprise.server.canary;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a canary compares with the rest.
 *
 * @param verdict the worst of its routes'
 * @param summary the verdict's grounds, in a sentence
 * @param routes the worst first
 */
public record Assessment(Verdict verdict, String summary, List<ComparedRoute> routes) {

    /**
     * Only periods in which both cohorts made calls are counted.
     *
     * @param operation empty for calls that name none, or for the whole route if the canary changes its matches
     */
    public record ComparedRoute(
            String target,
            String operation,
            Verdict verdict,
            long canaryCalls,
            long restCalls,
            List<ComparedMetric> metrics) {}

    /**
     * One metric of one route. Its values are null until there are some.
     *
     * @param tolerated the canary's highest value that would not count as harm
     * @param evidence of harm: from 0 for none to 1 for enough
     */
    public record ComparedMetric(
            Metric metric,
            Verdict verdict,
            @Nullable Double canary,
            @Nullable Double rest,
            @Nullable Double tolerated,
            double evidence) {}
}
