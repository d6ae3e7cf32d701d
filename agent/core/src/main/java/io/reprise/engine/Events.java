package io.reprise.engine;

import io.reprise.call.RetryEvent;
import io.reprise.decision.Reason;
import io.reprise.time.Timekeeper;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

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

    void emit(Lane lane, RetryEvent event, long now) {
        tell(event);
        if (event instanceof RetryEvent.Retrying) {
            log(Level.INFO, lane.retryLog, event, now);
        } else if (event instanceof RetryEvent.Failed failed) {
            // The application sees these itself, and a 404 is no news.
            boolean ordinary = failed.reason() == Reason.NOT_RETRYABLE || failed.reason() == Reason.CANCELLED;
            log(ordinary ? Level.DEBUG : Level.WARNING, lane.endingLog, event, now);
        }
    }

    /** For an event that is never logged. */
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

    private void log(Level level, LogLimit limit, RetryEvent event, long now) {
        if (Log.isOn(level)) {
            long skipped = limit.ask(now);
            if (skipped != LogLimit.HELD_BACK && allLanes.ask(now) != LogLimit.HELD_BACK) {
                Log.write(level, describe(event) + (skipped > 0 ? " (" + skipped + " more since the last line)" : ""));
            }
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
