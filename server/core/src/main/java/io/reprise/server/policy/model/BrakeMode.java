package io.reprise.server.policy.model;

/** What the brake may do about a target. */
public enum BrakeMode {
    AUTO,
    /** It may stop retries, but never lets them exceed local budgets. */
    RESTRICT,
    OFF
}
