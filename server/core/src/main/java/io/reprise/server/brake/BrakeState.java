package io.reprise.server.brake;

/** What the brake makes of a target, from least to most in need of attention. */
public enum BrakeState {
    /** Its {@code brake} is {@code off}. */
    OFF,
    /** Too few attempts to judge by. Agents are on their own budgets. */
    NO_VERDICT,
    /** Too few attempts fail for retries to matter to the target. Agents are on their own budgets. */
    HEALTHY,
    /** Many fail, but retries rescue calls without making it worse. */
    HELPFUL,
    /** Many fail, and retries are being switched off and on to see what they do. */
    TESTING,
    /** Retries only add load, and are off. */
    OVERLOADED
}
