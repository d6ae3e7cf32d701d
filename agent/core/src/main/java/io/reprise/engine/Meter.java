package io.reprise.engine;

import io.reprise.decision.Failure;
import io.reprise.decision.Reason;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Counts one lane's calls, for telemetry and for its breaker.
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
    synchronized void addSuccess(int retries, long attemptNanos, long callNanos, @Nullable CircuitBreaker breaker) {
        addAttempt(retries > 0, attemptNanos, breaker).add(Counter.CALLS, 1);
        if (retries > 0) {
            counts.add(Counter.RESCUED, 1).addRetried(retries, true, callNanos);
        }
    }

    synchronized void addFailure(
            Failure failure, Health health, boolean retry, long nanos, @Nullable CircuitBreaker breaker) {
        int resends = failure.resends();
        int retries = resends + (retry ? 1 : 0);
        int attempts = resends + 1;
        addAttempt(retry, nanos, breaker)
                .add(Counter.ATTEMPTS, resends)
                .add(Counter.RETRIES, resends)
                .addCause(failure.cause(), attempts);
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
        Counts drained = counts;
        counts = new Counts();
        empty = true;
        return drained;
    }

    private Counts addAttempt(boolean retry, long nanos, @Nullable CircuitBreaker breaker) {
        fold(breaker);
        empty = false;
        return counts.add(Counter.ATTEMPTS, 1)
                .add(Counter.RETRIES, retry ? 1 : 0)
                .add(Counter.TIMED, 1)
                .add(Counter.TIMED_MICROS, nanos / 1000);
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
