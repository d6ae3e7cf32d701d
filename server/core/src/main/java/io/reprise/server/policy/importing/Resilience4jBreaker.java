package io.reprise.server.policy.importing;

import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Breaker;
import io.reprise.server.policy.Hints;
import io.reprise.server.policy.model.BreakerSettings;
import io.reprise.server.policy.model.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Set;

/** Reads a Resilience4j circuit breaker, with that library's defaults. */
final class Resilience4jBreaker {
    private static final double FAILURE_PERCENT = 50;
    private static final int WINDOW = 100;
    private static final int MIN_CALLS = 100;
    private static final int PROBES = 10;
    private static final Duration OPEN_FOR = Duration.ofMinutes(1);
    private static final String OLD_WINDOW = "ringBufferSizeInClosedState";

    private Resilience4jBreaker() {}

    static void read(Resilience4jModule.Chain breaker, SourceRule rule) {
        String state = breaker.get("initialState").text("CLOSED");
        if (Set.of("disabled", "metricsonly").contains(Hints.bare(state))) {
            rule.note("Its breaker is not carried over: it starts as " + state + ", and so never opens.");
            return;
        }
        if (!Hints.bare(state).equals("closed")) {
            rule.note("Its breaker starts closed, not " + state + ".");
        }
        Value threshold = breaker.get("failureRateThreshold");
        double percent = requireNonNullElse(threshold.number(), FAILURE_PERCENT);
        if (percent <= 0 || percent > 100) {
            throw threshold.refuse("must be a percentage above 0 and at most 100");
        }
        int size =
                requireNonNullElse(breaker.get("slidingWindowSize", OLD_WINDOW).count(1), WINDOW);
        int minCalls = requireNonNullElse(
                breaker.get("minimumNumberOfCalls", OLD_WINDOW).count(1), MIN_CALLS);
        int probes = requireNonNullElse(
                breaker.get("permittedNumberOfCallsInHalfOpenState", "ringBufferSizeInHalfOpenState")
                        .count(1),
                PROBES);
        Duration openFor =
                requireNonNullElse(breaker.get("waitDurationInOpenState").springDuration(), OPEN_FOR);

        Duration window = Duration.ofSeconds(size);
        if (!isTimeBased(breaker.get("slidingWindowType"))) {
            minCalls = Math.min(minCalls, size);
            window = Breaker.BUILT_IN.window();
            rule.note("Its breaker judged the last " + size + " calls. It now judges the last " + Words.show(window)
                    + ", so it opens only with " + minCalls
                    + " attempts in that time; lengthen breaker.window on a quiet route.");
        }
        Fitting fit = new Fitting(rule);
        rule.breaker = new BreakerSettings(
                null,
                BigDecimal.valueOf(percent).movePointLeft(2).doubleValue(),
                (int) fit.between("breaker.minCalls", minCalls, 1, 1_000_000),
                fit.limit("breaker.window", window),
                fit.limit("breaker.openFor", openFor),
                (int) fit.between("breaker.probes", probes, 1, 1000));
        rule.note("Its breaker now counts only failures worth retrying, and closes only if every probe succeeds.");
        breaker.finish(rule, "breaker");
    }

    private static boolean isTimeBased(Value type) {
        return switch (Hints.bare(type.text("COUNT_BASED"))) {
            case "timebased" -> true;
            case "countbased" -> false;
            default -> throw type.misread(type.text(""), "must be COUNT_BASED or TIME_BASED");
        };
    }
}
