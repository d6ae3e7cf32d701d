package io.reprise.decision;

/**
 * All that the decision remembers of a call, as plain numbers that can be stored between attempts.
 *
 * @param retries how many it has been granted
 * @param lastWaitNanos the wait before the latest one
 */
public record RetryState(int retries, long lastWaitNanos) {
    public static final RetryState FIRST_ATTEMPT = new RetryState(0, 0);
}
