package io.reprise.engine;

import io.reprise.call.Attempt;
import io.reprise.call.DeadLetter;
import java.util.concurrent.CompletableFuture;

/** An adapter's translation of one message. A {@link Delivery} calls it on the thread that advances it. */
public interface Message {
    /** Runs the application's handler once. */
    void handle(Attempt attempt) throws Throwable;

    /** Whether the consumer is shutting down or has lost the message, so that a failure may be no fault of its own. */
    boolean isStopping();

    /** Starts to store it as a dead letter. The future succeeds only when the broker has confirmed that. */
    CompletableFuture<?> deadLetter(DeadLetter why) throws Exception;

    /** Hands it to the application's last resort, or returns false if there is none. */
    boolean takeAsLastResort(DeadLetter why) throws Exception;

    /** The handler's idempotency key. It should be the same after a crash. */
    String key();

    /** Where it is, for the log. Never its content. */
    String position();
}
