package io.reprise.call;

/** A call was refused without an attempt, because its circuit breaker is open. */
public final class BreakerOpenException extends RuntimeException {
    public BreakerOpenException(String target) {
        super("The circuit breaker for " + target + " is open, so the call was not made");
    }
}
