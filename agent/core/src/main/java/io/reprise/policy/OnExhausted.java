package io.reprise.policy;

/** What a consumer does with a message whose retries have ended. */
public enum OnExhausted {
    DEAD_LETTER,
    /** Keeps trying at the longest wait, and the messages behind it wait too. */
    HOLD
}
