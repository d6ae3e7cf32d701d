package io.reprise.engine;

import io.reprise.call.DeadLetter;
import io.reprise.call.RetryEvent;
import io.reprise.decision.Reason;
import io.reprise.policy.Layer;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A topic or queue that this process consumes: a target in the background layer. Thread-safe. */
public final class Inbox {
    private static final int MOST_UNREADABLE_IN_A_ROW = 3;

    final Lane lane;

    private final String name;
    private final AtomicInteger unreadableInARow = new AtomicInteger();
    private final LogLimit holdLog = new LogLimit(3);
    private final LogLimit deadLetterLog = new LogLimit(10);
    private final LogLimit troubleLog = new LogLimit(3);

    public Inbox(Engine engine, String name) {
        Target target = engine.target(name);
        target.declare(Layer.BACKGROUND);
        this.lane = target.lane();
        this.name = name;
    }

    /** Starts on a message. */
    public Delivery receive() {
        return new Delivery(this, false);
    }

    /** Carries on from {@link Delivery#progress()}. With null or any other text, it starts afresh. */
    public Delivery resume(@Nullable String stored) {
        Delivery delivery = receive();
        Progress progress = stored == null ? null : Progress.parse(stored);
        if (progress != null) {
            delivery.restore(progress);
        }
        return delivery;
    }

    /** Starts on a dead letter that gets one more attempt, and is dead-lettered again if that fails. */
    public Delivery redrive() {
        return new Delivery(this, true);
    }

    /** Counts an unreadable message, and says whether to blame it. A run of them points to the decoder instead. */
    boolean blameUnreadable() {
        return unreadableInARow.getAndUpdate(count -> Math.min(count + 1, MOST_UNREADABLE_IN_A_ROW))
                < MOST_UNREADABLE_IN_A_ROW;
    }

    void handled() {
        if (unreadableInARow.get() != 0) {
            unreadableInARow.set(0);
        }
    }

    void failed(RetryEvent.Failed event) {
        lane.engine.events.failed(lane, event, lane.engine.time.nanos());
    }

    void held(Message message, int attempts, Reason reason, boolean news) {
        if (news) {
            lane.engine.events.tell(new RetryEvent.Held(lane.target.name, lane.operation, attempts, reason));
        }
        String why = switch (reason) {
            case PAUSED -> "the route is paused";
            case NO_POLICY_YET -> "its policy is not known yet";
            case BREAKER -> "the breaker is open";
            default -> "its retries are over and the policy says hold";
        };
        log(holdLog, Level.WARNING, message, "is held, and so are those behind it: " + why, null);
    }

    void deadLettered(Message message, DeadLetter letter, boolean lastResort) {
        lane.engine.events.tell(
                new RetryEvent.DeadLettered(lane.target.name, lane.operation, letter.attempts(), letter, lastResort));
        String what = lastResort ? "was given to the last resort" : "was dead-lettered";
        log(deadLetterLog, lastResort ? Level.ERROR : Level.WARNING, message, what, letter.error());
    }

    void deadLetterFailed(Message message, int attempts, Throwable error, Duration delay) {
        lane.engine.events.tell(
                new RetryEvent.DeadLetterFailed(lane.target.name, lane.operation, attempts, error, delay));
        String what = "could not be dead-lettered. It is kept, and blocks those behind it until that works or a last"
                + " resort takes it";
        log(troubleLog, Level.ERROR, message, what, error);
    }

    private void log(LogLimit limit, Level level, Message message, String what, @Nullable Throwable error) {
        long skipped = limit.ask(lane.engine.time.nanos());
        if (skipped != LogLimit.HELD_BACK) {
            String more = skipped > 0 ? " (" + skipped + " more since the last line)" : "";
            Log.write(level, "A message of " + name + " (" + message.position() + ") " + what + more, error);
        }
    }
}
