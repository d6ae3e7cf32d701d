package io.reprise.engine;

import io.reprise.call.AttemptWork;
import io.reprise.chain.Scope;
import io.reprise.chain.ThreadScopes;
import io.reprise.decision.Reason;
import io.reprise.decision.Throwables;
import io.reprise.time.Timekeeper;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Takes a call through its steps on timers and callbacks.
 *
 * <p>The call is always either taking a step or parked: on an attempt in flight, or on a backoff. An answer, a timer and
 * a cancellation may race for it. Whichever claims it takes the next step, so the call ends once.
 */
final class AsyncCall<T extends @Nullable Object> extends Call<T> implements Runnable, Promise.Owner {
    @SuppressWarnings("rawtypes") // A class literal has no type argument.
    private static final AtomicReferenceFieldUpdater<AsyncCall, Object> PARKED =
            AtomicReferenceFieldUpdater.newUpdater(AsyncCall.class, Object.class, "parked");

    /** Stands in for a backoff's timer while that is being set. */
    private static final Timekeeper.Timer UNSET = () -> {};

    private final AttemptWork<? extends CompletionStage<? extends T>, ?> work;
    private final CallersContext context;
    private final Promise<T> future;

    /** A {@link Flight}, a backoff's timer, or null during a step. */
    private volatile @Nullable Object parked;

    AsyncCall(
            Binding binding,
            Intent intent,
            Judge<T> judge,
            AttemptWork<? extends CompletionStage<? extends T>, ?> work,
            CallersContext context,
            Promise<T> future,
            long start) {
        super(binding, intent, judge, context.scope, start);
        this.work = work;
        this.context = context;
        this.future = future;
        future.giveTo(this);
    }

    CompletableFuture<T> begin(ThreadScopes scopes) {
        try {
            if (start >= upstream.deadline()) {
                refuse(judge.timeout("The caller's deadline had passed before the call"), Reason.OUT_OF_TIME);
                complete();
            } else {
                attempt(admit(), scopes);
            }
        } catch (Throwable error) {
            future.completeExceptionally(error);
        }
        return future;
    }

    /** Carries on from a first attempt that was started without a {@link Call}. */
    void beginAfter(@Nullable Scope scope, CompletableFuture<? extends T> running) {
        try {
            new Flight(ranFirst(scope), running).await();
        } catch (Throwable error) {
            future.completeExceptionally(error);
        }
    }

    /** Work that throws is taken as work whose future has failed. */
    static <V extends @Nullable Object> CompletableFuture<V> failed(Throwable thrown) {
        if (thrown instanceof InterruptedException) {
            Thread.currentThread().interrupt();
        }
        return CompletableFuture.failedFuture(thrown);
    }

    static boolean hasSucceeded(CompletableFuture<?> running) {
        return running.isDone() && !running.isCompletedExceptionally();
    }

    private void attempt(@Nullable RunningAttempt attempt, ThreadScopes scopes) {
        if (attempt == null) {
            complete();
            return;
        }
        CompletableFuture<? extends T> running;
        try {
            running = attempt.run(work, scopes).toCompletableFuture();
        } catch (Throwable error) {
            running = failed(error);
        }
        if (hasSucceeded(running)) {
            answered(attempt, running.join(), null);
        } else {
            new Flight(attempt, running).await();
        }
    }

    private void answered(RunningAttempt attempt, @Nullable T returned, @Nullable Throwable thrown) {
        attempt.endScope();
        proceed(settle(attempt, returned, thrown, future.isDone()));
    }

    private void proceed(long wait) {
        if (wait == OVER) {
            complete();
            return;
        }
        parked = UNSET;
        Timekeeper.Timer timer = time().schedule(wait, this);
        PARKED.compareAndSet(this, UNSET, timer);
        abandonIfUnwanted();
    }

    /** The backoff is over. The call is its own timer's task, which saves an object for each one that waits. */
    @Override
    public void run() {
        time().execute(() -> {
            if (claimBackoff()) {
                step(future.isDone() ? this::cancel : () -> attempt(resume(time().nanos()), ThreadScopes.get()));
            }
        });
    }

    private void cancel() {
        proceed(stop(Reason.CANCELLED));
    }

    private void complete() {
        Throwable error = error();
        if (error != null) {
            future.fail(error);
        } else if (!future.deliver(result())) {
            lane().discard(judge, result());
        }
    }

    private void abandonIfUnwanted() {
        if (future.isDone()) {
            abandon();
        }
    }

    @Override
    public void abandon() {
        if (parked instanceof AsyncCall<?>.Flight flight) {
            flight.cut(new CancellationException());
        } else if (claimBackoff()) {
            step(this::cancel);
        }
    }

    private boolean claimBackoff() {
        while (parked instanceof Timekeeper.Timer timer) {
            if (claim(timer)) {
                timer.cancel();
                return true;
            }
        }
        return false;
    }

    private boolean claim(Object parkedOn) {
        return PARKED.compareAndSet(this, parkedOn, null);
    }

    private static void stopTimer(Timekeeper.@Nullable Timer timer) {
        if (timer != null) {
            timer.cancel();
        }
    }

    private void step(Runnable step) {
        future.step(context, step);
    }

    /** An attempt that has not answered yet. */
    private final class Flight implements BiFunction<@Nullable T, @Nullable Throwable, Flight> {
        private final RunningAttempt attempt;
        private final CompletableFuture<? extends T> running;
        private volatile Timekeeper.@Nullable Timer timeout;

        Flight(RunningAttempt attempt, CompletableFuture<? extends T> running) {
            this.attempt = attempt;
            this.running = running;
        }

        void await() {
            parked = this;
            if (attempt.deadline != Timekeeper.NEVER && !running.isDone()) {
                timeout = time().schedule(attempt.deadline - time().nanos(), () -> time().execute(this::timeOut));
            }
            abandonIfUnwanted();
            // Not whenComplete, which would wrap each failure in a new exception with a stack trace.
            CompletableFuture<Flight> unused = running.handle(this);
        }

        @Override
        public Flight apply(@Nullable T returned, @Nullable Throwable thrown) {
            stopTimer(timeout);
            if (claim(this)) {
                step(() -> answered(attempt, returned, thrown == null ? null : Throwables.unwrap(thrown)));
            } else {
                lane().discard(judge, returned);
            }
            return this;
        }

        private void timeOut() {
            long millis = (attempt.deadline - attempt.start) / 1_000_000;
            cut(judge.timeout("The attempt to call " + lane().target.name + " timed out after " + millis + " ms"));
        }

        /** Its scope stays open: work that ignores the cancellation remains bound by the mark and the deadline. */
        void cut(Exception why) {
            stopTimer(timeout);
            if (claim(this)) {
                step(() -> {
                    try {
                        running.cancel(true);
                    } catch (UnsupportedOperationException readOnlyFuture) {
                        // Its late result is discarded instead.
                    }
                    proceed(settle(attempt, null, why, future.isDone()));
                });
            }
        }
    }
}
