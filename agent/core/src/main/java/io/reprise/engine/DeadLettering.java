package io.reprise.engine;

import io.reprise.call.DeadLetter;
import io.reprise.call.RetryEvent;
import io.reprise.decision.Throwables;
import io.reprise.policy.Backoff;
import io.reprise.policy.Jitter;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The last steps of a {@link Delivery} that has failed for good. It ends only once the message is safe elsewhere. */
final class DeadLettering {
    private static final Backoff BACKOFF =
            Backoff.exponential(Duration.ofSeconds(1), Duration.ofMinutes(1)).withJitter(Jitter.PROPORTIONAL);

    /** A broker's hiccup must not be enough to give a message up. */
    private static final int FAILURES_BEFORE_LAST_RESORT = 3;

    private final Inbox inbox;
    private final DeadLetter letter;
    private final String cause;
    private final long elapsedNanos;
    private volatile @Nullable CompletableFuture<?> sending;
    private int failures;

    DeadLettering(Inbox inbox, DeadLetter letter, String cause, long elapsedNanos) {
        this.inbox = inbox;
        this.letter = letter;
        this.cause = cause;
        this.elapsedNanos = elapsedNanos;
    }

    boolean awaitsBroker() {
        CompletableFuture<?> current = sending;
        return current != null && !current.isDone();
    }

    /** Returns {@link Delivery#DONE}, or when its backoff ends: 0 while it {@link #awaitsBroker}. */
    long advance(Message message) {
        try {
            CompletableFuture<?> current = sending;
            if (current == null) {
                current = message.deadLetter(letter);
                sending = current;
            }
            if (!current.isDone()) {
                return 0;
            }
            current.join();
        } catch (Throwable error) {
            sending = null;
            return failed(message, Throwables.unwrap(error));
        }
        return end(message, false);
    }

    private long failed(Message message, Throwable error) {
        if (error instanceof InterruptedException) {
            Thread.currentThread().interrupt();
        }
        long wait = BACKOFF.waitNanos(++failures, 0, inbox.lane.engine.random);
        long due = inbox.lane.engine.time.nanos() + wait;
        inbox.deadLetterFailed(message, letter.attempts(), error, Duration.ofNanos(wait));
        try {
            if (failures >= FAILURES_BEFORE_LAST_RESORT
                    && !Delivery.isStopping(message)
                    && message.takeAsLastResort(letter)) {
                return end(message, true);
            }
        } catch (Throwable fromLastResort) {
            inbox.lane.engine.events.fault("The last resort threw, so the message is kept", fromLastResort);
        }
        return due;
    }

    private long end(Message message, boolean lastResort) {
        Lane lane = inbox.lane;
        lane.meter.addDeadLetter(letter.reason());
        if (letter.attempts() > 1) {
            lane.meter.addRetriedInVain(letter.attempts() - 1, elapsedNanos);
        }
        inbox.failed(new RetryEvent.Failed(
                lane.target.name, lane.operation, letter.attempts(), cause, letter.error(), letter.reason()));
        inbox.deadLettered(message, letter, lastResort);
        return Delivery.DONE;
    }
}
