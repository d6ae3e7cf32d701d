package io.reprise.message;

import io.reprise.call.DeadLetter;

/** Takes a message that could not be dead-lettered, so that the ones behind it can move. */
@FunctionalInterface
public interface LastResort<M> {
    /** Returning gives the message up: the broker forgets it. Throwing keeps it, and dead-lettering is tried again. */
    void take(M message, DeadLetter why) throws Exception;
}
