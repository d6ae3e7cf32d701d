package io.reprise.snapshot;

import java.time.Duration;

/**
 * The brake's verdict on one operation of a target. When it runs out, the agent is back on its own budget.
 *
 * @param operation empty for calls that name none
 * @param beyondBudget whether retries may be made with the local budget empty
 * @param duration from receipt; zero ends the lease before it
 */
public record Lease(
        String target,
        String operation,
        Verdict verdict,
        boolean allowsRetries,
        boolean beyondBudget,
        Duration duration) {

    /** What the whole fleet's attempts say of a target. */
    public enum Verdict {
        /** Few attempts fail, so a caller that times out is likely the one at fault. */
        HEALTHY,
        /** Many fail, and the brake is measuring what retries do. */
        TESTING,
        /** Retries only add load. */
        OVERLOADED,
        /** Many fail, but retries rescue calls without making it worse. */
        HELPFUL
    }
}
