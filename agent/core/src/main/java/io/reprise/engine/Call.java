package io.reprise.engine;

import static java.util.Objects.requireNonNull;

import io.reprise.call.BreakerOpenException;
import io.reprise.call.RetryEvent;
import io.reprise.chain.Scope;
import io.reprise.decision.Decision;
import io.reprise.decision.Failure;
import io.reprise.decision.Reason;
import io.reprise.decision.RetryDecision;
import io.reprise.decision.RetryState;
import io.reprise.time.Timekeeper;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One call's steps and bookkeeping, without its waiting: {@link BlockingCall} and {@link AsyncCall} supply that. They
 * {@link #admit} it, then repeat {@link #settle} and {@link #resume} until one says that it is over. One thread at a time
 * takes a step.
 *
 * <p>Its fields are most of what a call in backoff costs, and reading the clock is most of what a step does.
 */
abstract class Call<T extends @Nullable Object> {
    /** From {@link #settle}, in place of a wait. */
    static final long OVER = -1;

    final Judge<T> judge;
    final Repeatability repeatability;
    final Upstream upstream;
    final long start;

    private @Nullable String key;
    private Binding binding;
    private byte attempts;
    private byte retries;
    private long lastWait;
    private boolean neverSent = true;
    private @Nullable T result;
    private @Nullable Throwable error;
    private @Nullable Failure failure;

    Call(Binding binding, Intent intent, Judge<T> judge, @Nullable Scope origin, long start) {
        this.binding = binding;
        this.judge = judge;
        this.start = start;
        key = intent.key();
        repeatability = Repeatability.of(intent, binding);
        upstream = Upstream.of(origin, binding, repeatability.survivesRetryAbove(intent));
    }

    final Lane lane() {
        return binding.lane;
    }

    final Timekeeper time() {
        return lane().engine.time;
    }

    /** The first attempt, or null if the breaker has ended the call. */
    final @Nullable RunningAttempt admit() {
        int permit = binding.admit(start);
        if (permit == CircuitBreaker.REFUSED && binding.enforced) {
            refuse(new BreakerOpenException(lane().target.name), Reason.BREAKER);
            return null;
        }
        return beginFirst(permit == CircuitBreaker.REFUSED ? CircuitBreaker.NO_PROBE : permit);
    }

    /** The first attempt, where its work has been run already. */
    final RunningAttempt ranFirst(@Nullable Scope scope) {
        RunningAttempt first = beginFirst(CircuitBreaker.NO_PROBE);
        first.ranIn(scope);
        return first;
    }

    private RunningAttempt beginFirst(int permit) {
        upstream.countWrite(1);
        return new RunningAttempt(this, binding, ++attempts, start, permit);
    }

    /** Ends the call before any attempt. */
    final void refuse(Exception why, Reason reason) {
        error = why;
        failure = Failure.of(why).vouchedFor();
        stop(reason);
    }

    /** Counts an attempt and decides what follows: the nanoseconds to wait, or {@link #OVER}. */
    @SuppressWarnings("NullAway") // With nothing thrown, the result is null only where T allows it.
    final long settle(RunningAttempt attempt, @Nullable T returned, @Nullable Throwable thrown, boolean cancelled) {
        result = returned;
        error = thrown;
        Failure failed;
        try {
            failed = thrown != null ? judge.ofError(thrown, attempt) : judge.ofResult(returned, attempt);
        } catch (Throwable fromPredicate) {
            dropResult();
            error = fromPredicate;
            neverSent = false;
            count(attempt, Failure.of(fromPredicate), Health.EXCUSED, time().nanos());
            return stop(Reason.NOT_RETRYABLE);
        }
        if (failed != null) {
            return decide(attempt, failed, cancelled || failed.isCancellation());
        }
        failure = null;
        lane().countSuccess(attempt.binding, attempts - 1, attempt.permit, start, attempt.start);
        if (attempts > 1) {
            lane().engine.events.rescued(lane(), attempts);
        }
        return OVER;
    }

    private long decide(RunningAttempt attempt, Failure failed, boolean cancelled) {
        long now = time().nanos();
        attempt.failedAt = now;
        binding = lane().binding();
        attempt.addHintsTo(failed);
        if (attempt.isSpent() && !binding.background) {
            failed.spent();
        }
        neverSent &= failed.wasNeverSent();
        boolean excused = cancelled || failed.isSpent() || (failed.isTimeout() && upstream.isOutOfTime(now));
        count(attempt, failed, excused ? Health.EXCUSED : isRetryable(failed) ? Health.FAULT : Health.SOUND, now);
        if (cancelled) {
            return stop(Reason.CANCELLED);
        }
        Decision decision = RetryDecision.decide(
                binding.policyAt(time()), state(), failed, new Standing(this, binding, now), lane().engine.random);
        if (decision instanceof Decision.Wait wait) {
            retries = (byte) wait.next().retries();
            lastWait = wait.next().lastWaitNanos();
            lane().engine.events.retrying(lane(), attempts, failed.cause(), error, wait.nanos(), now);
            return wait.nanos();
        }
        return stop(((Decision.Stop) decision).reason());
    }

    private void count(RunningAttempt attempt, Failure failed, Health health, long now) {
        failure = failed;
        lane().countFailure(attempt.binding, attempts > 1, attempt.permit, failed, health, attempt.start, now);
    }

    /** After a wait: the retry, or null if it is not to go ahead. Until it does, the last result stays readable. */
    final @Nullable RunningAttempt resume(long now) {
        binding = lane().binding();
        Standing standing = new Standing(this, binding, now);
        Reason reason = RetryDecision.withdrawn(binding.policyAt(time()), state(), requireNonNull(failure), standing);
        if (reason == null) {
            reason = lane().stopped(binding);
        }
        if (reason != null) {
            stop(reason);
            return null;
        }
        boolean dropping = result != null;
        dropResult();
        long begun = dropping ? time().nanos() : now;
        return new RunningAttempt(this, binding, ++attempts, begun, CircuitBreaker.NO_PROBE);
    }

    /** Ends a call that has failed: counts it, and tells listeners and the chain. Returns {@link #OVER}. */
    final long stop(Reason ending) {
        Failure failed = requireNonNull(failure);
        long now = time().nanos();
        if (attempts > 1) {
            lane().meter.addRetriedInVain(attempts - 1, now - start);
        }
        // Not before now: while it waits to retry, a write that was never sent is still going to be.
        if (attempts > 0 && neverSent) {
            upstream.countWrite(-1);
        }
        RetryEvent.Failed event =
                new RetryEvent.Failed(lane().target.name, lane().operation, attempts, failed.cause(), error, ending);
        lane().engine.events.failed(lane(), event, now);
        boolean answered = answerWithFallback(event);
        lane().meter.addFailedCall(ending, answered);
        Scope caller = upstream.caller();
        if (caller != null && !answered && binding.enforced) {
            if (SpentRule.applies(ending, failed, attempts, binding.policyAt(time()), lane().lease())) {
                caller.markSpent();
            }
            if (event.error() != null && isRetryable(failed)) {
                caller.noteRetryable(event.error());
            }
        }
        return OVER;
    }

    private boolean answerWithFallback(RetryEvent.Failed event) {
        Function<RetryEvent.Failed, ? extends T> fallback = judge.fallback();
        if (fallback == null || event.reason() == Reason.CANCELLED || error instanceof Error) {
            return false;
        }
        dropResult();
        try {
            result = fallback.apply(event);
            error = null;
        } catch (Throwable fromFallback) {
            error = fromFallback;
        }
        return error == null;
    }

    /** What the caller of a call that is over gets, or null if that is its {@link #result}. */
    final @Nullable Throwable error() {
        return error;
    }

    @SuppressWarnings("NullAway") // With no error, it is null only where T allows it.
    final T result() {
        return result;
    }

    private void dropResult() {
        lane().discard(judge, result);
        result = null;
    }

    final String key() {
        // Made outside the monitor, as the source of randomness can block.
        String known = key;
        return known != null ? known : keep(UUID.randomUUID().toString());
    }

    private synchronized String keep(String generated) {
        if (key == null) {
            key = generated;
        }
        return key;
    }

    private RetryState state() {
        return new RetryState(retries, lastWait);
    }

    private boolean isRetryable(Failure failed) {
        return failed.isRetryable(binding.policy, binding.background);
    }
}
