package io.reprise.server.policy.resolve;

import io.reprise.policy.Policy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When the attempts of a call that keeps failing start, in milliseconds from the start of the call.
 *
 * @param failing the attempts, if each fails at once
 * @param timingOut the attempts, if each takes its whole {@code attemptTimeout}; null if there is none
 */
public record Timeline(
        long retryWindow,
        @Nullable Long attemptTimeout,
        @Nullable Long totalTimeout,
        List<TimedAttempt> failing,
        @Nullable List<TimedAttempt> timingOut) {

    /** Whether an attempt starts within the {@code retryWindow} and {@code totalTimeout}. */
    public enum Starts {
        ALWAYS,
        SOMETIMES,
        NEVER
    }

    /** An attempt and the wait before it, at either end of the jitter. */
    public record TimedAttempt(long shortestWait, long longestWait, long earliest, long latest, Starts starts) {}

    public static Timeline of(Policy policy) {
        Duration attempt = policy.attemptTimeout();
        Duration total = policy.totalTimeout();
        long window = policy.retryWindow().toMillis();
        long limit = total == null ? window : Math.min(window, total.toMillis());
        return new Timeline(
                window,
                attempt == null ? null : attempt.toMillis(),
                total == null ? null : total.toMillis(),
                attempts(policy, 0, limit),
                attempt == null ? null : attempts(policy, attempt.toMillis(), limit));
    }

    private static List<TimedAttempt> attempts(Policy policy, long eachTakes, long limit) {
        TimedAttempt last = new TimedAttempt(0, 0, 0, 0, Starts.ALWAYS);
        List<TimedAttempt> attempts = new ArrayList<>(List.of(last));
        for (int retry = 1; retry <= policy.retries(); retry++) {
            long earliest =
                    retry * eachTakes + Waits.SHORTEST.before(policy, retry).toMillis();
            long latest =
                    retry * eachTakes + Waits.LONGEST.before(policy, retry).toMillis();
            last = new TimedAttempt(
                    earliest - last.earliest() - eachTakes,
                    latest - last.latest() - eachTakes,
                    earliest,
                    latest,
                    latest < limit ? Starts.ALWAYS : earliest < limit ? Starts.SOMETIMES : Starts.NEVER);
            attempts.add(last);
        }
        return attempts;
    }
}
