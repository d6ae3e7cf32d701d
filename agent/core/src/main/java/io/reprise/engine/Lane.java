package io.reprise.engine;

import io.reprise.call.AttemptWork;
import io.reprise.call.Work;
import io.reprise.chain.Scope;
import io.reprise.chain.ThreadScopes;
import io.reprise.decision.Failure;
import io.reprise.decision.Reason;
import io.reprise.policy.Budget;
import io.reprise.policy.Layer;
import io.reprise.snapshot.Lease;
import io.reprise.snapshot.Route;
import io.reprise.time.Timekeeper;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The calls to one operation of one target, or to the target with none named. Adapters run their calls here. */
public final class Lane {
    final Engine engine;
    final Target target;
    final String operation;
    final Meter meter = new Meter();
    final LogLimit retryLog = new LogLimit(1);
    final LogLimit endingLog = new LogLimit(1);

    private final Timekeeper time;
    private volatile Binding binding;
    private volatile @Nullable Leased leased;

    Lane(Target target, String operation, @Nullable Route route, Layer governing) {
        this.engine = target.engine;
        this.time = engine.time;
        this.target = target;
        this.operation = operation;
        binding = new Binding(this, route, governing, engine.defaultMode, null);
    }

    public Target target() {
        return target;
    }

    /** Whether the policy is in {@code observe} mode, where an adapter must change nothing on the wire. */
    public boolean isObserving() {
        return !binding.enforced;
    }

    /** Runs tasks in this thread's present context, for an adapter that completes its caller's future by itself. */
    public Executor callersContext() {
        return CallersContext.capture(ThreadScopes.get().current(), engine);
    }

    /** Runs blocking work, retrying on the calling thread. */
    public <T extends @Nullable Object, E extends Exception> T run(
            Intent intent, Judge<T> judge, AttemptWork<? extends T, E> work) throws E {
        awaitPolicyOnDisk();
        return new BlockingCall<T, E>(binding, intent, judge, work, ThreadScopes.get(), time.nanos()).run();
    }

    /** Runs asynchronous work, holding no thread while it waits, and enforces its timeouts. */
    public <T extends @Nullable Object> CompletableFuture<T> runAsync(
            Intent intent, Judge<T> judge, AttemptWork<? extends CompletionStage<? extends T>, ?> work) {
        awaitPolicyOnDisk();
        ThreadScopes scopes = ThreadScopes.get();
        long start = time.nanos();
        Scope origin = scopes.current();
        CallersContext context = CallersContext.capture(origin, engine);
        Promise<T> future = new Promise<>(origin);
        return new AsyncCall<T>(binding, intent, judge, work, context, future, start).begin(scopes);
    }

    /**
     * Like {@link #run} for repeatable work whose every result is a success. It allocates nothing unless the first
     * attempt fails.
     */
    public <T extends @Nullable Object, E extends Exception> T runRepeatable(Judge<T> judge, Work<? extends T, E> work)
            throws E {
        Binding bound = binding;
        if (!bound.allowsShortcut()) {
            return run(Intent.REPEATABLE, judge, work);
        }
        long start = time.nanos();
        ThreadScopes scopes = ThreadScopes.get();
        scopes.enterFirstAttempt(bound.attemptDeadline(start, start));
        T result;
        try {
            result = work.run();
        } catch (Throwable error) {
            Scope scope = scopes.leaveFirstAttempt();
            return new BlockingCall<T, E>(bound, Intent.REPEATABLE, judge, work, scopes, start).runAfter(scope, error);
        }
        succeededAtOnce(bound, scopes.leaveFirstAttempt(), start);
        return result;
    }

    /** Like {@link #runRepeatable}, for a future. It too needs no {@link Call} to succeed. */
    public <T extends @Nullable Object> CompletableFuture<T> runRepeatableAsync(
            Judge<T> judge, Work<? extends CompletionStage<? extends T>, ?> work) {
        Binding bound = binding;
        ThreadScopes scopes = ThreadScopes.get();
        Scope origin = scopes.current();
        if (!bound.allowsShortcut()
                || (origin != null && (origin.isRetry() || origin.deadline() != Timekeeper.NEVER))) {
            return runAsync(Intent.REPEATABLE, judge, work);
        }
        long start = time.nanos();
        scopes.enterFirstAttempt(bound.attemptDeadline(start, start));
        CompletableFuture<? extends T> running;
        try {
            running = work.run().toCompletableFuture();
        } catch (Throwable error) {
            running = AsyncCall.failed(error);
        }
        Scope scope = scopes.leaveFirstAttempt();
        if (!AsyncCall.hasSucceeded(running)) {
            CallersContext context = CallersContext.capture(origin, engine);
            Promise<T> future = new Promise<>(origin);
            return new FirstFlight<T>(bound, judge, work, context, future, start, scope, running).await();
        }
        succeededAtOnce(bound, scope, start);
        return CompletableFuture.completedFuture(running.join());
    }

    void succeededAtOnce(Binding bound, @Nullable Scope scope, long start) {
        if (scope != null) {
            scope.end();
        }
        countSuccess(bound, 0, CircuitBreaker.NO_PROBE, start, start);
    }

    /** Releases a result that the caller will never see. */
    <T extends @Nullable Object> void discard(Judge<T> judge, @Nullable T unseen) {
        if (unseen != null) {
            try {
                judge.discard(unseen);
            } catch (Throwable fromClosing) {
                engine.events.fault("Closing a discarded result failed", fromClosing);
            }
        }
    }

    private void awaitPolicyOnDisk() {
        if (!binding.known) {
            engine.policies.awaitDisk();
        }
    }

    Binding binding() {
        return binding;
    }

    void bind(@Nullable Route route, Layer governing) {
        binding = new Binding(this, route, governing, engine.defaultMode, binding);
    }

    /** Counts an attempt that succeeded, and the call that it ends. */
    void countSuccess(Binding bound, int retries, int permit, long callStart, long attemptStart) {
        if (retries > 0) {
            target.budget.earnForRetry(bound.policy.budget());
        } else {
            target.budget.earnForFirstAttempt(bound.policy.budget());
        }
        if (retries > 0 || permit != CircuitBreaker.NO_PROBE || !meter.addUntimedSuccess(attemptStart)) {
            meter.addSuccess(retries, callStart, attemptStart, time.nanos(), bound.breaker, permit);
        }
    }

    void countFailure(Binding bound, boolean retry, int permit, Failure failure, Health health, long start, long now) {
        meter.addFailure(failure, health, retry, start, now, bound.breaker, permit);
    }

    /** What stops retries even when they have already been granted, or null. */
    @Nullable
    Reason stopped(Binding bound) {
        if (!bound.known) {
            return Reason.NO_POLICY_YET;
        }
        if (target.isPaused(bound.background)) {
            return Reason.PAUSED;
        }
        if (!bound.isBreakerClosed()) {
            return Reason.BREAKER;
        }
        Lease lease = bound.background ? null : lease();
        return lease != null && !lease.allowsRetries() ? Reason.BRAKE : null;
    }

    /** Grants a retry, spending from the budget, or returns what refuses it. */
    @Nullable
    Reason askForRetry(Binding bound, Failure failure) {
        Reason refusal = stopped(bound);
        if (refusal == null && !bound.background) {
            refusal = askBrakeAndBudget(bound, failure);
        }
        return refusal == null && !bound.enforced ? Reason.OBSERVED : refusal;
    }

    private @Nullable Reason askBrakeAndBudget(Binding bound, Failure failure) {
        Lease lease = lease();
        boolean braking = lease != null && lease.verdict() != Lease.Verdict.HEALTHY;
        if (!braking && (meter.isFailing() || (lease == null && failure.isTimeout()))) {
            engine.reportSoon(this);
        }
        if (lease != null && lease.beyondBudget()) {
            return null;
        }
        Budget budget = bound.policy.budget();
        boolean affordable = bound.enforced
                ? target.budget.trySpend(budget, failure.isTimeout())
                : target.budget.canAfford(budget, failure.isTimeout());
        return affordable ? null : Reason.BUDGET;
    }

    void accept(Lease lease) {
        leased = new Leased(lease, time.nanos() + lease.duration().toNanos());
        if (isOnTrial()) {
            engine.reportSoon(this);
        }
    }

    boolean isOnTrial() {
        Lease lease = lease();
        return lease != null && lease.verdict() == Lease.Verdict.TESTING;
    }

    /** The brake's verdict, unless there is none or it has run out. */
    @Nullable
    Lease lease() {
        Leased current = leased;
        return current != null && time.nanos() < current.until ? current.lease : null;
    }

    private record Leased(Lease lease, long until) {}
}
