package io.reprise.decision;

/** What to do after a failed attempt. */
public sealed interface Decision {
    /** Try again after {@code nanos}, and hand {@code next} to the decision after that. */
    record Wait(long nanos, RetryState next) implements Decision {}

    record Stop(Reason reason) implements Decision {}
}
