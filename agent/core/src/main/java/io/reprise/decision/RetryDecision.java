package io.reprise.decision;

import io.reprise.policy.Policy;
import java.time.Duration;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The one place that decides whether and when a failed attempt is tried again. */
public final class RetryDecision {
    /** Callers given the same Retry-After come back spread over this much more of it. */
    private static final double RETRY_AFTER_SPREAD = 0.1;

    private RetryDecision() {}

    public static Decision decide(
            Policy policy, RetryState state, Failure failure, Circumstances call, RandomGenerator random) {
        int used = state.retries() + failure.resends();
        Reason ruledOut = ruledOut(policy, used, failure, call);
        if (ruledOut != null) {
            return new Decision.Stop(ruledOut);
        }
        long room = nanosToStartBy(policy, call);
        if (failure.askedWait().compareTo(Duration.ofNanos(room)) >= 0) {
            return new Decision.Stop(Reason.OUT_OF_TIME);
        }
        long asked = failure.askedWait().toNanos();
        long backoff = policy.backoff().waitNanos(state.retries() + 1, state.lastWaitNanos(), random);
        if (backoff >= room) {
            return new Decision.Stop(Reason.OUT_OF_TIME);
        }
        double spread = Math.min(asked * RETRY_AFTER_SPREAD, (room - asked) / 2.0);
        long wait = Math.max(backoff, asked + (long) (spread * random.nextDouble()));
        Reason refused = call.askForRetry(failure);
        return refused != null ? new Decision.Stop(refused) : new Decision.Wait(wait, new RetryState(used + 1, wait));
    }

    /** After the wait: why a retry that was granted must not start after all, or null. Time or the policy may have moved. */
    public static @Nullable Reason withdrawn(Policy policy, RetryState granted, Failure failure, Circumstances call) {
        Reason ruledOut = ruledOut(policy, granted.retries() - 1, failure, call);
        return ruledOut != null || nanosToStartBy(policy, call) > 0 ? ruledOut : Reason.OUT_OF_TIME;
    }

    /** How long from now a retry may still start. Not positive once it is too late. */
    private static long nanosToStartBy(Policy policy, Circumstances call) {
        return Math.min(policy.retryWindow().toNanos() - call.elapsedNanos(), call.nanosLeft());
    }

    private static @Nullable Reason ruledOut(Policy policy, int used, Failure failure, Circumstances call) {
        if (failure.isOutcomeUnknown()) {
            return Reason.OUTCOME_UNKNOWN;
        }
        if (!failure.isRetryable(policy, call.isBackground())) {
            return Reason.NOT_RETRYABLE;
        }
        if (!call.isRepeatable() && !failure.wasNeverSent()) {
            return failure.mayHaveLanded() ? Reason.OUTCOME_UNKNOWN : Reason.UNSAFE_TO_REPEAT;
        }
        if (used >= policy.retries()) {
            return Reason.RETRIES_USED_UP;
        }
        if (failure.isOneShot()) {
            return Reason.UNSAFE_TO_REPEAT;
        }
        if (failure.isSpent() || failure.wasToldToStop()) {
            return Reason.SPENT_BELOW;
        }
        return call.isRetryAbove() ? Reason.RETRY_ABOVE : null;
    }
}
