package io.reprise.engine;

import io.reprise.chain.Scope;
import io.reprise.time.Timekeeper;
import org.jspecify.annotations.Nullable;

/**
 * The chain above a call, as it stood when the call began.
 *
 * @param origin the scope that the call was started in
 * @param caller the scope whose marks bind it: background work answers to none
 * @param isRetry whether the call is made on behalf of a retry
 * @param duplicates whether repeating the origin's work would duplicate this call's write
 */
record Upstream(@Nullable Scope origin, @Nullable Scope caller, boolean isRetry, long deadline, boolean duplicates) {
    /** Clients round the time they are given to milliseconds, so their timeout can come just ahead of the deadline. */
    static final long DEADLINE_SLACK_NANOS = 2_000_000;

    private static final Upstream NONE = new Upstream(null, null, false, Timekeeper.NEVER, false);

    static Upstream of(@Nullable Scope origin, Binding binding, boolean survivesRetryAbove) {
        if (origin == null) {
            return NONE;
        }
        Scope caller = binding.background ? null : origin;
        return new Upstream(
                origin,
                caller,
                caller != null && caller.isRetry(),
                caller == null || !binding.enforced ? Timekeeper.NEVER : caller.deadline(),
                binding.enforced && !survivesRetryAbove);
    }

    boolean isOutOfTime(long now) {
        return deadline - now < DEADLINE_SLACK_NANOS;
    }

    /** Background work answers to no marks, but repeating the request that ran it would still repeat its write. */
    void countWrite(int change) {
        if (duplicates && origin != null) {
            origin.countWrite(change);
        }
    }
}
