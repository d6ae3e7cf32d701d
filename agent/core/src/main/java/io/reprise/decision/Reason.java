package io.reprise.decision;

/**
 * Why a failed call was not tried again. Every failed call ends with exactly one. Stored history goes by position, so
 * add new ones last.
 */
public enum Reason {
    NOT_RETRYABLE(false),
    /** The target refused a write, or its body cannot be sent twice. */
    UNSAFE_TO_REPEAT(false),
    /** A write may have landed. */
    OUTCOME_UNKNOWN(false),
    RETRIES_USED_UP(false),
    OUT_OF_TIME(false),
    /** Something further down the chain has already retried, or asked callers not to. */
    SPENT_BELOW(true),
    /** The call was made on behalf of a retry further up the chain. */
    RETRY_ABOVE(true),
    BUDGET(true),
    BRAKE(true),
    BREAKER(true),
    PAUSED(true),
    NO_POLICY_YET(true),
    CANCELLED(false),
    /** The policy would have retried, but is in {@code observe} mode. */
    OBSERVED(true);

    private final boolean refusal;

    Reason(boolean refusal) {
        this.refusal = refusal;
    }

    /** Whether a retry was wanted and something refused it. */
    public boolean isRefusal() {
        return refusal;
    }
}
