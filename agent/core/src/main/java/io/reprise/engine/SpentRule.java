package io.reprise.engine;

import io.reprise.decision.Failure;
import io.reprise.decision.Reason;
import io.reprise.policy.Policy;
import io.reprise.snapshot.Lease;
import org.jspecify.annotations.Nullable;

/** Whether a failed call tells the chain above it not to retry. It does unless another try from there could help. */
final class SpentRule {
    private SpentRule() {}

    static boolean applies(Reason ending, Failure failure, int attempts, Policy policy, @Nullable Lease lease) {
        if (failure.isSpent() || failure.wasToldToStop() || failure.isOutcomeUnknown()) {
            return true;
        }
        boolean exhausted = switch (ending) {
            case RETRIES_USED_UP -> policy.retries() > 0;
            case BUDGET, BRAKE, BREAKER, PAUSED -> true;
            // A caller with more time can try again, unless that would defy the target's Retry-After.
            case OUT_OF_TIME -> attempts > 1 || failure.asksToWait();
            default -> false;
        };
        return exhausted && !anotherProcessCouldSucceed(ending, failure, lease);
    }

    private static boolean anotherProcessCouldSucceed(Reason ending, Failure failure, @Nullable Lease lease) {
        if (ending == Reason.PAUSED || failure.asksToWait()) {
            return false;
        }
        Lease.Verdict verdict = lease == null ? null : lease.verdict();
        // A retry from above is not paid for from this route's budget, so it needs leave to exceed it.
        return failure.isUnreached()
                || (lease != null && verdict == Lease.Verdict.HELPFUL && lease.beyondBudget())
                || (verdict == Lease.Verdict.HEALTHY && failure.isTimeout());
    }
}
