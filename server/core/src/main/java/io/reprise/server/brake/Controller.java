package io.reprise.server.brake;

import static io.reprise.server.brake.History.LENGTH;
import static io.reprise.server.brake.History.SECOND;

import org.jspecify.annotations.Nullable;

/**
 * Finds out by experiment whether retries help one operation of a target.
 *
 * <p>A failure rate alone cannot say. A target that sheds a fifth of its load fails 58% of attempts once callers retry,
 * and looks just like one that fails 58% at random. They differ in how they answer a change of load, so the controller
 * measures with retries off, turns them on, and watches for more failures or more latency. If either comes it holds
 * them off, for longer each time the finding repeats.
 *
 * <p>A trial loses calls that retries would have saved, so there is none where the answer is plain. If nearly everything
 * fails, first attempts will show when that ends. If retries are few and rescue nearly every call while latency holds,
 * the target has the capacity for them.
 *
 * <p>Trials allow every retry, briefly. Half the retries would give half the effect, which takes four times as long to
 * see, and so twice the load.
 */
final class Controller {
    enum Phase {
        /** No verdict: agents are on their budgets. */
        WATCHING,
        /** Retries are off, to measure the target without them. */
        MEASURING,
        /** Retries are on, to measure it with them. */
        TRYING,
        /** Retries are off, having done harm or no good. */
        HOLDING,
        /** Retries are on, and still watched. */
        HELPING
    }

    /** First attempts in all of the history, below which there is no verdict. */
    private static final int FEWEST_FIRSTS = 40;

    /** First attempts that make a measurement. */
    private static final int MEASUREMENT = 80;

    private static final int LONGEST_MEASUREMENT = LENGTH / 2;

    /** For a lease to reach agents, and for what they counted before it to arrive. */
    private static final int SETTLE = SECOND / 4;

    /** Trouble that is still mild after this long is not just the start of something worse. */
    private static final int ONSET = 2 * SECOND;

    /** After each failed trial in a row. The first is short, since one finding can be chance. */
    private static final int[] HOLDS = {3 * SECOND, 20 * SECOND, 60 * SECOND, 120 * SECOND};

    /** How long a trial that went well is trusted. */
    private static final int TRUSTED = 120 * SECOND;

    /** The time constant of {@link #usual}, and how long retries must stay on for earlier harm to be forgotten. */
    private static final int MEMORY = 30 * SECOND;

    private final History history;

    /** The target when retries do it no harm: before the trouble, or during a trial that it passed. */
    private final Evidence usual = new Evidence();

    private Phase phase = Phase.WATCHING;
    private int age;

    /** Ticks since retries were last off. Evidence older than that is not about retries. */
    private int onFor = LENGTH;

    private int troubledFor;
    private int strikes;
    private int hold;
    private @Nullable Harm harm;
    private @Nullable Evidence off;
    private @Nullable Evidence on;

    Controller(History history) {
        this.history = history;
    }

    void tick() {
        age = Math.min(age, Integer.MAX_VALUE - 1) + 1;
        onFor = stopsRetries() ? 0 : Math.min(onFor + 1, MEMORY);
        if (onFor == MEMORY) {
            strikes = 0;
        }
        switch (phase) {
            case WATCHING -> watch();
            case MEASURING -> measure();
            case TRYING -> tryRetries();
            case HOLDING -> hold();
            case HELPING -> help();
        }
    }

    private void watch() {
        boolean troubled = history.hasFaults() && hasEnough() && history.find(1, onFor, Signs::isTroubled) != null;
        troubledFor = troubled ? troubledFor + 1 : 0;
        if (!troubled) {
            usual.add(usual, -1f / MEMORY);
            usual.add(history.ago(SECOND), 1);
        } else if (!startTrialIfNeeded()
                && troubledFor >= ONSET
                && !isOver()
                && !Signs.losesCalls(history.last(ONSET))) {
            enter(Phase.HELPING);
        }
    }

    private boolean startTrialIfNeeded() {
        Evidence alarming = history.find(1, onFor, Signs::needsTrial);
        if (alarming == null) {
            alarming = history.find(SECOND, onFor, seen -> Signs.isTroubled(seen) && Signs.isSlower(seen, usual));
        }
        if (alarming != null) {
            forget();
            on = alarming;
            enter(Phase.MEASURING);
        }
        return alarming != null;
    }

    private void measure() {
        int length = age - SETTLE;
        if (length <= 0 || length % SECOND != 0) {
            return;
        }
        Evidence seen = history.last(length);
        if (seen.firsts() < MEASUREMENT && length < LONGEST_MEASUREMENT) {
            return;
        }
        if (!hasEnough()) {
            release();
        } else if (seen.failing().value() > Signs.DOWN) {
            holdWhileDown(seen);
        } else {
            startTrying(seen);
        }
    }

    private void holdWhileDown(Evidence seen) {
        forget();
        harm = Harm.DOWN;
        off = seen;
        if (phase != Phase.HOLDING) {
            enter(Phase.HOLDING);
        }
    }

    private void hold() {
        int length = history.lengthFor(MEASUREMENT, LONGEST_MEASUREMENT);
        Evidence seen = history.last(length);
        if (!hasEnough()) {
            release();
        } else if (seen.failing().isSurelyAbove(Signs.DOWN)) {
            holdWhileDown(seen);
        } else if (age >= length && isTrialDue(seen) && !Signs.isImproving(history.before(length, length), seen)) {
            // Not while it is still getting better: that would hide harm, and could refill a queue that is draining.
            startTrying(seen);
        }
    }

    private boolean isTrialDue(Evidence seen) {
        if (harm == Harm.DOWN) {
            return seen.failing().isSurelyBelow(Signs.DOWN);
        }
        int length = Math.max(2 * SECOND, history.lengthFor(3 * MEASUREMENT, LENGTH));
        return age >= hold || (off != null && age >= length && Signs.hasRecovered(history.last(length), off));
    }

    private void startTrying(Evidence baseline) {
        forget();
        off = baseline;
        enter(Phase.TRYING);
    }

    private void tryRetries() {
        Evidence seen = history.last(age);
        boolean done = age >= SETTLE + SECOND && (seen.firsts() >= 2 * MEASUREMENT || age >= LENGTH);
        if (off == null || stopIfHarmed(off, SECOND / 2, Rate.SURE) || !done) {
            return;
        }
        // Retries made no difference, so both measurements are of the target as it now is.
        usual.clear();
        usual.add(off, 1);
        usual.add(seen, 1);
        on = seen;
        if (seen.failing().value() > Signs.TROUBLE) {
            enter(Phase.HELPING);
        } else {
            release();
        }
    }

    private boolean stopIfHarmed(Evidence baseline, int shortest, double errors) {
        Evidence harmed = history.find(shortest, onFor, seen -> Harm.between(seen, baseline, errors) != null);
        if (harmed == null) {
            return false;
        }
        harm = Harm.between(harmed, baseline, errors);
        on = harmed;
        hold = HOLDS[strikes];
        strikes = Math.min(strikes + 1, HOLDS.length - 1);
        enter(Phase.HOLDING);
        return true;
    }

    private void help() {
        if (!Signs.isTimed(usual)) {
            usual.add(history.ago(0), 1);
        }
        if (off != null && (age >= TRUSTED || Signs.hasRecovered(history.last(2 * SECOND), off))) {
            forget();
            onFor = SECOND;
        }
        if (!hasEnough() || isOver()) {
            release();
        } else if (off == null) {
            startTrialIfNeeded();
        } else {
            stopIfHarmed(usual, SECOND, Rate.VERY_SURE);
        }
    }

    private boolean isOver() {
        return history.last(2 * SECOND).failing().isLikelyBelow(Signs.TROUBLE);
    }

    private void release() {
        forget();
        onFor = Math.min(onFor, SECOND);
        enter(Phase.WATCHING);
    }

    private void forget() {
        harm = null;
        off = null;
        on = null;
    }

    private void enter(Phase next) {
        phase = next;
        age = 0;
        troubledFor = 0;
    }

    boolean hasEnough() {
        return history.last(LENGTH).firsts() >= FEWEST_FIRSTS;
    }

    boolean stopsRetries() {
        return phase == Phase.MEASURING || phase == Phase.HOLDING;
    }

    Phase phase() {
        return phase;
    }

    long secondsInPhase() {
        return age / SECOND;
    }

    @Nullable
    Long secondsToTrial() {
        return phase == Phase.HOLDING && harm != Harm.DOWN ? Long.valueOf(Math.max(0, hold - age) / SECOND) : null;
    }

    @Nullable
    Harm harm() {
        return harm;
    }

    @Nullable
    Evidence withRetriesOff() {
        return off;
    }

    @Nullable
    Evidence withRetriesOn() {
        return on;
    }
}
