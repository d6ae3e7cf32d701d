package io.reprise.policy;

/** What makes a call safe to repeat. */
public enum Idempotency {
    /** The call itself says: its HTTP method, or whether it is a {@code call} or a {@code write}. */
    AUTO,
    /** Every call on the route may be repeated. */
    SAFE,
    /** The target deduplicates writes by their idempotency key. */
    KEYED
}
