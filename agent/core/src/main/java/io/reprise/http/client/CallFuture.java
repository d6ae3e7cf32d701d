package io.reprise.http.client;

import io.reprise.chain.ScopedFuture;
import io.reprise.chain.ThreadScopes;
import io.reprise.decision.Throwables;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Like the JDK client's own futures, cancelling any stage derived from this one cancels the request. */
final class CallFuture<T> extends ScopedFuture<T> {
    CallFuture() {
        super(ThreadScopes.get().current());
    }

    private CallFuture(CallFuture<?> source) {
        super(source);
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new CallFuture<>(this);
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        boolean cancelled = super.cancel(mayInterruptIfRunning);
        if (cancelled && mayInterruptIfRunning && !call().isDone()) {
            call().cancel(true);
        }
        return cancelled;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The actions given here never throw.
    static <V extends @Nullable Object> void onSuccess(CompletionStage<V> stage, Consumer<V> action) {
        stage.thenAccept(action);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The actions given here never throw.
    static void onFailure(CompletionStage<?> stage, Consumer<Throwable> action) {
        stage.whenComplete((result, error) -> {
            if (error != null) {
                action.accept(Throwables.unwrap(error));
            }
        });
    }
}
