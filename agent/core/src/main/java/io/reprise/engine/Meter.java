package io.reprise.engine;

import io.reprise.decision.Failure;
import io.reprise.decision.Reason;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Counts one lane's calls, for telemetry and for its breaker. One lock guards both, so an attempt takes it once.
 *
 * <p>A second clock read and a lock would double the cost of a successful call, so at most one a millisecond pays for
 * them. The rest only bump an adder, which is folded in at the next locked update. They all began within a millisecond
 * of an update, so the breaker still dates them rightly.
 */
final class Meter {
    private static final long TIMING_INTERVAL_NANOS = 1_000_000;

    private final LongAdder untimedSuccesses = new LongAdder();
    private volatile long nextTimedAt;
    private volatile boolean failing;
    private long folded;
    private Counts counts = new Counts();
    private boolean empty = true;

    /** Failures come in runs with one cause, so a run is looked up in the counts only once, as it ends. */
    private String runCause = "";

    private long runAttempts;

    /** Counts a first attempt's success and returns true, unless it is this one's turn to be timed. */
    boolean addUntimedSuccess(long start) {
        if (start >= nextTimedAt) {
            nextTimedAt = start + TIMING_INTERVAL_NANOS;
            return false;
        }
        untimedSuccesses.increment();
        return true;
    }

    /** Counts an attempt that succeeded, and the call that it ends. */
    synchronized void addSuccess(
            int retries, long callStart, long attemptStart, long now, @Nullable CircuitBreaker breaker, int permit) {
        addAttempt(retries > 0, Health.SOUND, attemptStart, now, breaker, permit)
                .add(Counter.CALLS, 1);
        if (retries > 0) {
            counts.add(Counter.RESCUED, 1).addRetried(retries, true, now - callStart);
        }
    }

    synchronized void addFailure(
            Failure failure,
            Health health,
            boolean retry,
            long start,
            long now,
            @Nullable CircuitBreaker breaker,
            int permit) {
        int resends = failure.resends();
        int retries = resends + (retry ? 1 : 0);
        int attempts = resends + 1;
        addAttempt(retry, health, start, now, breaker, permit)
                .add(Counter.ATTEMPTS, resends)
                .add(Counter.RETRIES, resends);
        String cause = failure.cause();
        if (!cause.equals(runCause)) {
            endRun();
            runCause = cause;
        }
        runAttempts += attempts;
        if (health == Health.FAULT) {
            counts.add(Counter.FAULTS, attempts)
                    .add(Counter.RETRY_FAULTS, retries)
                    .add(Counter.TIMEOUTS, failure.isTimeout() ? attempts : 0)
                    .add(Counter.UNREACHED, failure.isUnreached() ? attempts : 0);
        } else if (health == Health.EXCUSED) {
            counts.add(Counter.EXCUSED, attempts);
        }
        failing = 2 * counts.get(Counter.FAULTS) >= counts.get(Counter.ATTEMPTS);
    }

    synchronized void addFailedCall(Reason reason, boolean fallbackAnswered) {
        empty = false;
        counts.add(Counter.CALLS, 1).add(reason, 1).add(Counter.FALLBACKS, fallbackAnswered ? 1 : 0);
    }

    /** Counts more of a call that has failed after one or more retries. */
    synchronized void addRetriedInVain(int retries, long nanos) {
        empty = false;
        counts.addRetried(retries, false, nanos);
    }

    synchronized void addDeadLetter(Reason reason) {
        addFailedCall(reason, false);
        counts.add(Counter.DEAD_LETTERS, 1);
    }

    synchronized int admit(CircuitBreaker breaker, long now) {
        return breaker.admit(now);
    }

    /** Whether, at the latest failure, half of the attempts not yet reported were faults. The brake should hear soon. */
    boolean isFailing() {
        return failing;
    }

    /** What was counted since the last time, or null if nothing was. */
    synchronized @Nullable Counts drain(@Nullable CircuitBreaker breaker) {
        fold(breaker);
        if (empty) {
            return null;
        }
        endRun();
        Counts drained = counts;
        counts = new Counts();
        empty = true;
        return drained;
    }

    private Counts addAttempt(
            boolean retry, Health health, long start, long now, @Nullable CircuitBreaker breaker, int permit) {
        fold(breaker);
        if (breaker != null) {
            breaker.record(permit, health, now);
        }
        empty = false;
        return counts.add(Counter.ATTEMPTS, 1)
                .add(Counter.RETRIES, retry ? 1 : 0)
                .add(Counter.TIMED, 1)
                .add(Counter.TIMED_MICROS, (now - start) / 1000);
    }

    private void endRun() {
        if (runAttempts > 0) {
            counts.addCause(runCause, runAttempts);
            runAttempts = 0;
        }
    }

    private void fold(@Nullable CircuitBreaker breaker) {
        long fresh = untimedSuccesses.sum() - folded;
        if (fresh > 0) {
            folded += fresh;
            empty = false;
            counts.add(Counter.CALLS, fresh).add(Counter.ATTEMPTS, fresh);
            if (breaker != null) {
                breaker.addSuccesses(fresh);
            }
        }
    }
}
