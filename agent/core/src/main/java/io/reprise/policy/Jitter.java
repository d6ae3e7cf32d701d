package io.reprise.policy;

/** How a wait is randomised, so that callers that failed together do not retry together. */
public enum Jitter {
    /** Anywhere from zero to the wait. */
    FULL,
    /** Anywhere from half the wait to all of it. */
    EQUAL,
    /** Anywhere from the base to three times the previous wait. Ignores the multiplier. */
    DECORRELATED,
    /** The wait, plus or minus {@link Backoff#spread()} of it. */
    PROPORTIONAL,
    NONE
}
