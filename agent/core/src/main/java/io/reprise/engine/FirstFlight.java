package io.reprise.engine;

import io.reprise.call.Work;
import io.reprise.chain.Scope;
import io.reprise.time.Timekeeper;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A first attempt that {@link Lane#runRepeatableAsync} has started without a {@link Call}. Most succeed and never need
 * one. A timeout to enforce, a failure or a cancellation hands it over to an {@link AsyncCall}.
 *
 * <p>The answer and a cancellation may race. Each completes its own future before it looks at the other's, so at least
 * one of them sees both done. A cancellation that does leaves everything to the answer. An answer that does must take
 * the future from this owner, as the cancellation may have come first. So the usual answer needs no compare-and-set.
 */
final class FirstFlight<T extends @Nullable Object>
        implements Promise.Owner, BiFunction<T, @Nullable Throwable, FirstFlight<T>> {
    // Not final, which costs a fence on ARM. Other threads reach them only through a compare-and-set on a future.
    private Binding binding;
    private Judge<T> judge;
    private Work<? extends CompletionStage<? extends T>, ?> work;
    private CallersContext context;
    private long start;
    private @Nullable Scope scope;
    private CompletableFuture<? extends T> running;
    private Promise<T> future;

    FirstFlight(
            Binding binding,
            Judge<T> judge,
            Work<? extends CompletionStage<? extends T>, ?> work,
            CallersContext context,
            Promise<T> future,
            long start,
            @Nullable Scope scope,
            CompletableFuture<? extends T> running) {
        this.binding = binding;
        this.judge = judge;
        this.work = work;
        this.context = context;
        this.future = future;
        this.start = start;
        this.scope = scope;
        this.running = running;
    }

    CompletableFuture<T> await() {
        if (running.isDone() || binding.attemptDeadline(start, start) != Timekeeper.NEVER) {
            handOver();
            return future;
        }
        future.startWith(this);
        try {
            CompletableFuture<FirstFlight<T>> unused = running.handle(this);
        } catch (Throwable error) {
            future.completeExceptionally(error);
        }
        return future;
    }

    @Override
    public FirstFlight<T> apply(T returned, @Nullable Throwable thrown) {
        if (future.isDone() && !future.takeFrom(this)) {
            return this;
        }
        if (thrown != null) {
            handOver();
        } else {
            future.step(context, () -> succeed(returned));
        }
        return this;
    }

    private void succeed(T result) {
        binding.lane.succeededAtOnce(binding, scope, start);
        if (!future.deliver(result)) {
            binding.lane.discard(judge, result);
        }
    }

    @Override
    public void abandon() {
        if (!running.isDone() && future.takeFrom(this)) {
            handOver();
        }
    }

    /** The call finds out for itself whether the attempt has failed or the future is no longer wanted. */
    private void handOver() {
        new AsyncCall<>(binding, Intent.REPEATABLE, judge, work, context, future, start).beginAfter(scope, running);
    }
}
