package io.reprise.engine;

import static java.util.Objects.requireNonNull;

import io.reprise.call.BreakerOpenException;
import io.reprise.call.RetryEvent;
import io.reprise.chain.Scope;
import io.reprise.chain.ThreadScopes;
import io.reprise.decision.Circumstances;
import io.reprise.decision.Decision;
import io.reprise.decision.Failure;
import io.reprise.decision.Reason;
import io.reprise.decision.RetryDecision;
import io.reprise.decision.RetryState;
import io.reprise.policy.Idempotency;
import io.reprise.policy.Policy;
import io.reprise.time.Timekeeper;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One call's steps and bookkeeping, without its waiting: {@link BlockingCall} and {@link AsyncCall} supply that. They
 * {@link #admit} it, then repeat {@link #begin}, {@link #settle} and {@link #resume}, and last {@link #finish} it. One
 * thread at a time takes a step.
 */
final class Call<T extends @Nullable Object> implements Circumstances {
    /** From {@link #settle}, in place of a wait. */
    static final long OVER = -1;

    /** Clients round the time they are given to milliseconds, so their timeout can come just ahead of the deadline. */
    private static final long DEADLINE_SLACK_NANOS = 2_000_000;

    final Lane lane;
    final Judge<T> judge;
    final Timekeeper time;
    final boolean keyed;

    /** The scope that the call was started in. */
    final @Nullable Scope origin;

    /** The scope whose marks bind it: background work answers to none. */
    private final @Nullable Scope caller;

    private final boolean retryAbove;
    private final long callerDeadline;
    private final long start;
    private final boolean repeatableByItself;
    private final Idempotency idempotency;
    private final boolean duplicatedByRetryAbove;

    private @Nullable String key;
    private Binding binding;
    private RetryState state = RetryState.FIRST_ATTEMPT;
    private int attempts;
    private boolean neverSent = true;
    private int permit = CircuitBreaker.NO_PROBE;
    private Outcome<T> outcome = Outcome.of(null);
    private @Nullable Failure failure;
    private Reason ending = Reason.CANCELLED;

    Call(Lane lane, Binding binding, Intent intent, Judge<T> judge, long start) {
        this.lane = lane;
        this.binding = binding;
        this.judge = judge;
        this.start = start;
        time = lane.engine.time;
        origin = ThreadScopes.get().current();
        caller = binding.background ? null : origin;
        retryAbove = caller != null && caller.isRetry();
        callerDeadline = caller == null || !binding.enforced ? Timekeeper.NEVER : caller.deadline();

        repeatableByItself = intent.repeatable();
        idempotency = binding.policy.idempotency();
        boolean safe = repeatableByItself || idempotency == Idempotency.SAFE;
        key = intent.key();
        keyed = !safe && idempotency == Idempotency.KEYED && binding.enforced;
        duplicatedByRetryAbove = binding.enforced && !safe && (!keyed || key == null);
    }

    /** Whether the first attempt may be made. If not, the call is over. */
    boolean admit() {
        int granted = binding.breaker == null ? CircuitBreaker.NO_PROBE : binding.breaker.admit(start);
        if (granted != CircuitBreaker.REFUSED) {
            permit = granted;
        } else if (binding.enforced) {
            refuse(new BreakerOpenException(lane.target.name), Reason.BREAKER);
            return false;
        }
        return true;
    }

    /** Ends the call before any attempt. */
    void refuse(Exception error, Reason reason) {
        outcome = Outcome.threw(error);
        failure = Failure.of(error).vouchedFor();
        ending = reason;
    }

    /** Starts an attempt. One that has already run brings its scope, if it had one. */
    RunningAttempt begin(@Nullable Scope scope) {
        long now = attempts == 0 ? start : time.nanos();
        if (++attempts == 1) {
            countWrite(1);
        }
        long deadline = Math.min(binding.attemptDeadline(start, now), callerDeadline);
        Scope own = scope != null
                ? scope
                : new Scope(caller, !binding.background && (retryAbove || attempts > 1), deadline);
        return new RunningAttempt(this, binding, attempts, now, deadline, own);
    }

    /** Counts an attempt and decides what follows: the nanoseconds to wait, or {@link #OVER}. */
    long settle(RunningAttempt attempt, Outcome<T> settled, boolean cancelled) {
        outcome = settled;
        Failure failed;
        try {
            Throwable error = settled.error();
            failed = error != null
                    ? judge.ofError(error, attempt)
                    : judge.ofResult(settled.<RuntimeException>get(), attempt);
        } catch (Throwable fromPredicate) {
            discard(settled);
            outcome = Outcome.threw(fromPredicate);
            neverSent = false;
            count(attempt, Failure.of(fromPredicate), Health.EXCUSED);
            return stop(Reason.NOT_RETRYABLE);
        }
        if (failed == null) {
            failure = null;
            lane.countSuccess(attempt.binding, attempts > 1, permit, attempt.start);
            return OVER;
        }
        return decide(attempt, failed, cancelled || failed.isCancellation());
    }

    private long decide(RunningAttempt attempt, Failure failed, boolean cancelled) {
        binding = lane.binding();
        attempt.hints().addTo(failed);
        if (attempt.scope.isSpent() && !binding.background) {
            failed.spent();
        }
        neverSent &= failed.wasNeverSent();
        boolean cutByCaller = failed.isTimeout() && callerDeadline - time.nanos() < DEADLINE_SLACK_NANOS;
        Health health = isRetryable(failed) ? Health.FAULT : Health.SOUND;
        count(attempt, failed, cancelled || cutByCaller || failed.isSpent() ? Health.EXCUSED : health);
        if (cancelled) {
            return stop(Reason.CANCELLED);
        }
        Decision decision = RetryDecision.decide(policy(), state, failed, this, lane.engine.random);
        if (decision instanceof Decision.Wait wait) {
            state = wait.next();
            emit(new RetryEvent.Retrying(
                    lane.target.name,
                    lane.operation,
                    attempts,
                    failed.cause(),
                    outcome.error(),
                    Duration.ofNanos(wait.nanos())));
            return wait.nanos();
        }
        return stop(((Decision.Stop) decision).reason());
    }

    private void count(RunningAttempt attempt, Failure failed, Health health) {
        failure = failed;
        long now = time.nanos();
        CircuitBreaker breaker = attempt.binding.breaker;
        lane.meter.addFailure(failed, health, attempts > 1, now - attempt.start, breaker);
        if (breaker != null) {
            breaker.record(permit, health, now);
        }
        permit = CircuitBreaker.NO_PROBE;
    }

    /** After a wait: whether the retry still goes ahead. Until it does, the last result stays readable. */
    boolean resume() {
        binding = lane.binding();
        Reason reason = RetryDecision.withdrawn(policy(), state, requireNonNull(failure), this);
        if (reason == null) {
            reason = lane.stopped(binding);
        }
        if (reason != null) {
            stop(reason);
            return false;
        }
        discard(outcome);
        return true;
    }

    long stop(Reason reason) {
        ending = reason;
        return OVER;
    }

    /** Counts the call, tells listeners and the chain, and returns what the caller gets. */
    Outcome<T> finish() {
        Failure failed = failure;
        if (attempts > 1) {
            lane.meter.addRetried(attempts - 1, failed == null, elapsedNanos());
        }
        if (failed == null) {
            if (attempts > 1) {
                emit(new RetryEvent.Rescued(lane.target.name, lane.operation, attempts));
            }
            return outcome;
        }
        // Not before now: while it waits to retry, a write that was never sent is still going to be.
        if (attempts > 0 && neverSent) {
            countWrite(-1);
        }
        Throwable error = outcome.error();
        RetryEvent.Failed event =
                new RetryEvent.Failed(lane.target.name, lane.operation, attempts, failed.cause(), error, ending);
        emit(event);
        boolean answered = answerWithFallback(event);
        lane.meter.addFailedCall(ending, answered);
        if (caller != null && !answered && binding.enforced) {
            if (SpentRule.applies(ending, failed, attempts, policy(), lane.lease())) {
                caller.markSpent();
            }
            if (error != null && isRetryable(failed)) {
                caller.noteRetryable(error);
            }
        }
        return outcome;
    }

    private boolean answerWithFallback(RetryEvent.Failed event) {
        Function<RetryEvent.Failed, ? extends T> fallback = judge.fallback();
        if (fallback == null || ending == Reason.CANCELLED || event.error() instanceof Error) {
            return false;
        }
        discard(outcome);
        try {
            outcome = Outcome.of(fallback.apply(event));
            return true;
        } catch (Throwable fromFallback) {
            outcome = Outcome.threw(fromFallback);
            return false;
        }
    }

    /** Releases a result that the caller will never see. */
    void discard(Outcome<T> unseen) {
        T result = unseen.result();
        if (result != null) {
            try {
                judge.discard(result);
            } catch (Throwable error) {
                lane.engine.events.fault("Closing a discarded result failed", error);
            }
        }
    }

    synchronized String key() {
        if (key == null) {
            key = UUID.randomUUID().toString();
        }
        return key;
    }

    private void countWrite(int change) {
        // Background work answers to no marks, but repeating the request that ran it would still repeat its write.
        if (duplicatedByRetryAbove && origin != null) {
            origin.countWrite(change);
        }
    }

    private void emit(RetryEvent event) {
        lane.engine.events.emit(lane, event);
    }

    private Policy policy() {
        return binding.rule.waived().isEmpty() ? binding.policy : binding.rule.at(time.now());
    }

    private boolean isRetryable(Failure failed) {
        return failed.isRetryable(binding.policy, binding.background);
    }

    boolean isPastCallersDeadline() {
        return start >= callerDeadline;
    }

    @Override
    public long elapsedNanos() {
        return time.nanos() - start;
    }

    @Override
    public long nanosLeft() {
        long deadline = Math.min(binding.callDeadline(start), callerDeadline);
        return deadline == Timekeeper.NEVER ? deadline : deadline - time.nanos() - DEADLINE_SLACK_NANOS;
    }

    @Override
    public boolean isRepeatable() {
        // A claim made after the call began comes too late, as no key was sent. One withdrawn since no longer holds.
        return repeatableByItself
                || (idempotency == Idempotency.SAFE && binding.policy.idempotency() == Idempotency.SAFE)
                || (idempotency == Idempotency.KEYED
                        && binding.policy.idempotency() == Idempotency.KEYED
                        && (keyed || !binding.enforced));
    }

    @Override
    public boolean isBackground() {
        return binding.background;
    }

    @Override
    public boolean isRetryAbove() {
        return retryAbove;
    }

    @Override
    public @Nullable Reason askForRetry(Failure failed) {
        return lane.askForRetry(binding, failed);
    }
}
