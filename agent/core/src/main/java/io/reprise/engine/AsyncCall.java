package io.reprise.engine;

import io.reprise.call.AttemptWork;
import io.reprise.chain.Chain;
import io.reprise.chain.ScopedFuture;
import io.reprise.decision.Reason;
import io.reprise.decision.Throwables;
import io.reprise.time.Timekeeper;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes a {@link Call} through its steps on timers and callbacks.
 *
 * <p>The call is always either taking a step or parked on one {@link Pending}: an attempt in flight, or a backoff. An
 * answer, a timer and a cancellation may race for it. Whichever claims it takes the next step, so the call ends once.
 */
final class AsyncCall<T extends @Nullable Object> {
    private final Call<T> call;
    private final AttemptWork<? extends CompletionStage<? extends T>, ?> work;
    private final Executor callersContext;
    private final CompletableFuture<T> future = new ScopedFuture<>();
    private volatile @Nullable Pending pending;

    private AsyncCall(Call<T> call, AttemptWork<? extends CompletionStage<? extends T>, ?> work) {
        this.call = call;
        this.work = work;
        callersContext = new CallersContext(call.origin, call.lane.engine);
    }

    static <T extends @Nullable Object> CompletableFuture<T> start(
            Call<T> call, AttemptWork<? extends CompletionStage<? extends T>, ?> work) {
        AsyncCall<T> async = new AsyncCall<>(call, work);
        async.guarded(async::first);
        if (!async.future.isDone()) {
            // Any completion from outside, such as cancel or orTimeout, means that nobody wants the result.
            whenDone(async.future, (result, error) -> async.abandon());
        }
        return async.future;
    }

    private void first() {
        if (call.isPastCallersDeadline()) {
            call.refuse(call.judge.timeout("The caller's deadline had passed before the call"), Reason.OUT_OF_TIME);
            finish();
        } else if (call.admit()) {
            attempt();
        } else {
            finish();
        }
    }

    private void attempt() {
        RunningAttempt attempt = call.begin(null);
        CompletableFuture<? extends T> running;
        try (Chain.Entered entered = Chain.enter(attempt.scope)) {
            running = work.run(attempt).toCompletableFuture();
        } catch (Throwable error) {
            if (error instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            running = CompletableFuture.failedFuture(error);
        }
        if (running.isDone() && !running.isCompletedExceptionally()) {
            answered(attempt, Outcome.of(running.join()));
        } else {
            await(attempt, running);
        }
    }

    private void await(RunningAttempt attempt, CompletableFuture<? extends T> running) {
        Pending flight = new Pending(() -> cut(attempt, running, new CancellationException()));
        park(flight);
        if (attempt.deadline != Timekeeper.NEVER && !running.isDone()) {
            flight.after(attempt.deadline - call.time.nanos(), () -> cut(attempt, running, timeout(attempt)));
        }
        whenDone(running, (result, error) -> {
            Outcome<T> outcome = error == null ? Outcome.of(result) : Outcome.threw(Throwables.unwrap(error));
            if (flight.claim()) {
                step(() -> answered(attempt, outcome));
            } else {
                call.discard(outcome);
            }
        });
    }

    private Exception timeout(RunningAttempt attempt) {
        long millis = (attempt.deadline - attempt.start) / 1_000_000;
        return call.judge.timeout(
                "The attempt to call " + call.lane.target.name + " timed out after " + millis + " ms");
    }

    private void answered(RunningAttempt attempt, Outcome<T> outcome) {
        attempt.scope.end();
        settle(attempt, outcome);
    }

    /** Its scope stays open: work that ignores the cancellation remains bound by the mark and the deadline. */
    private void cut(RunningAttempt attempt, CompletableFuture<?> running, Exception why) {
        try {
            running.cancel(true);
        } catch (UnsupportedOperationException readOnlyFuture) {
            // Its late result is discarded instead.
        }
        settle(attempt, Outcome.threw(why));
    }

    private void settle(RunningAttempt attempt, Outcome<T> outcome) {
        long wait = call.settle(attempt, outcome, future.isDone());
        if (wait == Call.OVER) {
            finish();
            return;
        }
        Pending backoff = new Pending(() -> {
            call.stop(Reason.CANCELLED);
            finish();
        });
        park(backoff);
        backoff.after(wait, () -> {
            if (call.resume()) {
                attempt();
            } else {
                finish();
            }
        });
    }

    private void finish() {
        Outcome<T> outcome = call.finish();
        Throwable error = outcome.error();
        if (error != null) {
            future.completeExceptionally(error);
        } else if (!future.complete(outcome.<RuntimeException>get())) {
            call.discard(outcome);
        }
    }

    private void park(Pending next) {
        pending = next;
        if (future.isDone()) {
            abandon();
        }
    }

    private void abandon() {
        Pending current = pending;
        if (current != null && current.claim()) {
            step(current.onAbandon);
        }
    }

    /** Runs in the caller's context, which the stages chained on the future then inherit. */
    private void step(Runnable step) {
        callersContext.execute(() -> guarded(step));
    }

    /** Whatever goes wrong, the future settles. */
    private void guarded(Runnable step) {
        try {
            step.run();
        } catch (Throwable error) {
            future.completeExceptionally(error);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The actions given here never throw.
    private static <V> void whenDone(CompletableFuture<V> future, BiConsumer<@Nullable V, @Nullable Throwable> action) {
        future.whenComplete(action);
    }

    private final class Pending {
        final Runnable onAbandon;

        private final AtomicBoolean claimed = new AtomicBoolean();
        private volatile Timekeeper.@Nullable Timer timer;

        Pending(Runnable onAbandon) {
            this.onAbandon = onAbandon;
        }

        /** Takes a step after a delay, unless something else has claimed the call by then. */
        void after(long nanos, Runnable step) {
            Timekeeper.Timer scheduled = call.time.schedule(
                    nanos,
                    () -> call.time.execute(() -> {
                        if (claim()) {
                            step(step);
                        }
                    }));
            timer = scheduled;
            if (claimed.get()) {
                scheduled.cancel();
            }
        }

        boolean claim() {
            if (!claimed.compareAndSet(false, true)) {
                return false;
            }
            Timekeeper.Timer scheduled = timer;
            if (scheduled != null) {
                scheduled.cancel();
            }
            return true;
        }
    }
}
