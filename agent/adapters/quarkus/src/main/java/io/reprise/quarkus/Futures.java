package io.reprise.quarkus;

import io.reprise.decision.Throwables;
import io.reprise.method.AsyncType;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.Cancellable;
import io.smallrye.mutiny.subscription.UniEmitter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Joins futures and {@code Uni}s so that results go forwards and cancellations go back. */
@SuppressWarnings("FutureReturnValueIgnored") // The actions given to whenComplete never throw.
final class Futures {
    /** It gives a future, which {@link BeanMethod} makes anew for each subscriber. */
    static final AsyncType UNI = new AsyncType() {
        @Override
        public boolean handles(Class<?> returnType) {
            return returnType == Uni.class;
        }

        @Override
        public Object adapt(Call call) {
            return call.start(Futures::start);
        }
    };

    private Futures() {}

    /** Takes a {@code Uni}, a stage or null. */
    static CompletableFuture<?> start(@Nullable Object returned) {
        if (!(returned instanceof Uni<?> uni)) {
            return returned == null
                    ? CompletableFuture.completedFuture(null)
                    : ((CompletionStage<?>) returned).toCompletableFuture();
        }
        CompletableFuture<Object> future = new CompletableFuture<>();
        Cancellable subscription = uni.subscribe().with(future::complete, future::completeExceptionally);
        onCancel(future, subscription::cancel);
        return future;
    }

    static void emit(CompletableFuture<?> future, UniEmitter<? super Object> subscriber) {
        if (!future.isDone()) {
            subscriber.onTermination(() -> future.cancel(true));
        }
        future.whenComplete((value, error) -> {
            if (error == null) {
                subscriber.complete(value);
            } else if (!future.isCancelled()) {
                subscriber.fail(Throwables.unwrap(error));
            }
        });
    }

    static void relay(CompletableFuture<?> from, CompletableFuture<Object> to, Executor executor) {
        onCancel(to, () -> from.cancel(true));
        from.whenComplete((value, error) -> executor.execute(() -> {
            if (error == null) {
                to.complete(value);
            } else {
                to.completeExceptionally(Throwables.unwrap(error));
            }
        }));
    }

    /** A timeout from outside counts too, and after the work's own failure the action has nothing left to stop. */
    static void onCancel(CompletableFuture<?> future, Runnable action) {
        if (!future.isDone() || future.isCompletedExceptionally()) {
            future.whenComplete((value, error) -> {
                if (error != null) {
                    action.run();
                }
            });
        }
    }
}
