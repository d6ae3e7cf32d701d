package io.reprise.server.alert;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state machine that every kind of rule shares, for one subject: idle, pending, then firing or without data, until
 * it closes and is idle again. Times are milliseconds since the epoch.
 */
final class Track {
    private static final long NO_DATA_AFTER = 30_000;
    private static final long EXPIRES_AFTER = 3_600_000;

    /** Agents report each second, so this holds the latest report of nearly every one, and no earlier report. */
    private static final long PRESENT = 900;

    /** Fewer hits than this are no hint that an alert is on its way. */
    private static final int FEWEST_TO_SUSPECT = 3;

    private static final long NEVER = -1;

    final Subject subject;
    private final Window window = new Window();
    private @Nullable Baseline source;
    private @Nullable Double baseline;
    private @Nullable AlertState open;
    private long since = NEVER;
    private String note = "";

    /** Whether its watch has it on the list for the next evaluation. */
    boolean listed;

    Track(Subject subject) {
        this.subject = subject;
    }

    void count(Rule rule, long at, long hits, long total, Map<String, Long> causes) {
        window.add(rule, at, hits, total, causes);
    }

    void measureAgainst(Baseline usual) {
        source = usual;
    }

    void explain(String why) {
        note = why;
    }

    /** Carries on with an alert from before a restart. It is watched afresh, as agents need a while to come back. */
    void restore(Alert alert, long now) {
        open = alert.state();
        baseline = alert.baseline();
        since = now;
    }

    boolean isOpen() {
        return open != null;
    }

    boolean isIdle() {
        return since == NEVER;
    }

    /** Whether it is open, or has been pending so long that a baseline would learn from the trouble. */
    boolean freezesBaselines(long now) {
        return open != null || (since != NEVER && now - since >= NO_DATA_AFTER);
    }

    boolean isForgettable(Rule rule, long now) {
        return isIdle() && now - window.latest() > Math.max(Window.LONGEST_STRETCH, rule.window());
    }

    /** Whether it has not fired, but looks as if it soon might. */
    boolean isSuspect(Rule rule, long now) {
        Reading present = read(rule, now, PRESENT, rule.minCount());
        return open == null
                && hasData(now)
                && present.hits() >= FEWEST_TO_SUSPECT
                && present.reaches(rule.calm(usual()));
    }

    @Nullable
    Transition step(Rule rule, long now) {
        return open == null ? begin(rule, now) : follow(rule, open, now);
    }

    Transition disable(Rule rule) {
        return new Transition(rule, subject, AlertState.DISABLED, Reading.NOTHING, baseline, note);
    }

    private @Nullable Transition begin(Rule rule, long now) {
        baseline = source == null || rule.baselineFactor() == 0 ? null : source.of(rule.kind());
        double limit = rule.limit(usual());
        Reading reading = window.read(now, rule.window(), rule.volume(), limit);
        if (reading.hits() < rule.minCount() || !reading.reaches(limit)) {
            since = NEVER;
            return null;
        }
        since = since == NEVER ? now : since;
        if (now - since < rule.pendingFor()) {
            return null;
        }
        // A burst that is already over still fills the window. It is no reason to wake anyone.
        if (rule.kind().isShare()
                && !(hasData(now) && read(rule, now, PRESENT, rule.minCount()).reaches(limit))) {
            return null;
        }
        since = now;
        open = AlertState.FIRING;
        return new Transition(rule, subject, open, reading, baseline, note);
    }

    private @Nullable Transition follow(Rule rule, AlertState was, long now) {
        Reading reading = read(rule, now, rule.resolveAfter(), rule.enoughToResolve());
        long watched = now - since;
        AlertState state;
        if (hasData(now)) {
            boolean seenEnough = watched >= rule.resolveAfter()
                    && (reading.total() >= rule.enoughToResolve() || watched >= Window.LONGEST_STRETCH);
            state = seenEnough && isCalm(rule, reading) ? AlertState.RESOLVED : AlertState.FIRING;
        } else if (now - Math.max(since, window.latest()) >= EXPIRES_AFTER) {
            state = AlertState.EXPIRED;
        } else {
            state = watched >= NO_DATA_AFTER ? AlertState.NO_DATA : was;
        }
        if (state == was) {
            return null;
        }
        if (state.isOpen()) {
            open = state;
        } else {
            open = null;
            since = NEVER;
            // Or a stretched window would find the same trouble again.
            window.keepOnly(now, 0, 0);
        }
        return new Transition(rule, subject, state, reading, baseline, note);
    }

    private boolean isCalm(Rule rule, Reading reading) {
        if (rule.kind().isShare()) {
            return !reading.reaches(rule.calm(usual()));
        }
        double inAWindow = (double) reading.hits() * Math.max(1, (double) rule.window() / (double) rule.resolveAfter());
        return inAWindow < rule.minCount() / 2.0;
    }

    private Reading read(Rule rule, long now, long span, long enough) {
        return window.read(now, span, enough, rule.calm(usual()));
    }

    private boolean hasData(long now) {
        return now - window.latest() < NO_DATA_AFTER;
    }

    private double usual() {
        return requireNonNullElse(baseline, 0.0);
    }
}
