package io.reprise.message;

import io.reprise.call.Attempt;

/** Handles one message. It must be safe to repeat: a failure, a crash or a rebalance runs it again. */
@FunctionalInterface
public interface MessageHandler<M> {
    void handle(M message, Attempt attempt) throws Exception;
}
