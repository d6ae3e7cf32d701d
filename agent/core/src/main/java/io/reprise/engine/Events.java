package io.reprise.engine;

import io.reprise.call.RetryEvent;
import io.reprise.decision.Reason;
import io.reprise.time.Timekeeper;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells listeners and the log what happens to calls. Neither can fail a call, and an outage cannot flood the log. */
final class Events {
    private final List<Consumer<RetryEvent>> listeners;
    private final Timekeeper time;
    private final LogLimit allLanes = new LogLimit(50);
    private final LogLimit faults = new LogLimit(3);

    Events(List<Consumer<RetryEvent>> listeners, Timekeeper time) {
        this.listeners = listeners;
        this.time = time;
    }

    /** In an outage most of these are heard by nobody, and then none is made. */
    void retrying(Lane lane, int attempts, String cause, @Nullable Throwable error, long waitNanos, long now) {
        long skipped = askToLog(Level.INFO, lane.retryLog, now);
        if (skipped != LogLimit.HELD_BACK || !listeners.isEmpty()) {
            Duration delay = Duration.ofNanos(waitNanos);
            RetryEvent event = new RetryEvent.Retrying(lane.target.name, lane.operation, attempts, cause, error, delay);
            tell(event);
            log(Level.INFO, event, skipped);
        }
    }

    void rescued(Lane lane, int attempts) {
        if (!listeners.isEmpty()) {
            tell(new RetryEvent.Rescued(lane.target.name, lane.operation, attempts));
        }
    }

    void failed(Lane lane, RetryEvent.Failed event, long now) {
        tell(event);
        // The application sees these itself, and a 404 is no news.
        boolean ordinary = event.reason() == Reason.NOT_RETRYABLE || event.reason() == Reason.CANCELLED;
        Level level = ordinary ? Level.DEBUG : Level.WARNING;
        log(level, event, askToLog(level, lane.endingLog, now));
    }

    /** Tells only the listeners. */
    void tell(RetryEvent event) {
        for (Consumer<RetryEvent> listener : listeners) {
            try {
                listener.accept(event);
            } catch (Throwable error) {
                fault("A retry listener threw", error);
            }
        }
    }

    /** Something that must not reach the caller has gone wrong. */
    void fault(String what, Throwable error) {
        if (faults.ask(time.nanos()) != LogLimit.HELD_BACK) {
            Log.write(Level.WARNING, what, error);
        }
    }

    /** Like {@link LogLimit#ask}, under the log's level and the limit on all lanes too. */
    private long askToLog(Level level, LogLimit limit, long now) {
        long skipped = Log.isOn(level) ? limit.ask(now) : LogLimit.HELD_BACK;
        return skipped != LogLimit.HELD_BACK && allLanes.ask(now) != LogLimit.HELD_BACK ? skipped : LogLimit.HELD_BACK;
    }

    private static void log(Level level, RetryEvent event, long skipped) {
        if (skipped != LogLimit.HELD_BACK) {
            Log.write(level, describe(event) + (skipped > 0 ? " (" + skipped + " more since the last line)" : ""));
        }
    }

    private static String describe(RetryEvent event) {
        String route = event.operation().isEmpty() ? event.target() : event.target() + " " + event.operation();
        if (event instanceof RetryEvent.Retrying retry) {
            return "Attempt " + retry.attempts() + " to call " + route + " failed (" + retry.cause() + "); retrying in "
                    + retry.delay().toMillis() + " ms";
        }
        RetryEvent.Failed failed = (RetryEvent.Failed) event;
        return "A call to " + route + " failed (" + failed.cause() + ") after " + failed.attempts()
                + (failed.attempts() == 1 ? " attempt: " : " attempts: ")
                + failed.reason().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
