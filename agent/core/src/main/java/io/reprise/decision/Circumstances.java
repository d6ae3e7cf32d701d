package io.reprise.decision;

import io.reprise.time.Timekeeper;
import org.jspecify.annotations.Nullable;

/** What the decision needs to know of a call. The defaults describe repeatable work that stands alone. */
public interface Circumstances {
    /** Since the first attempt began. */
    long elapsedNanos();

    /** Until the caller's deadline. */
    default long nanosLeft() {
        return Timekeeper.NEVER;
    }

    default boolean isRepeatable() {
        return true;
    }

    /** Whether nobody waits for the work, so that any exception is worth retrying. */
    default boolean isBackground() {
        return false;
    }

    /** Whether the call is made on behalf of a retry. */
    default boolean isRetryAbove() {
        return false;
    }

    /**
     * Asks pause, breaker, brake and budget for a retry, and returns the one that refuses it, if any. It is asked last,
     * because being granted a retry spends from the budget.
     */
    default @Nullable Reason askForRetry(Failure failure) {
        return null;
    }
}
