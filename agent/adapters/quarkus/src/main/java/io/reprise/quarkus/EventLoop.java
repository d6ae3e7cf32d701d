package io.reprise.quarkus;

import io.reprise.chain.Chain;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The event loop that an asynchronous call began on, if any. Reactive code may use its state from no other thread. */
final class EventLoop implements Executor {
    private static final EventLoop NONE = new EventLoop(null, null);

    private final @Nullable Context context;
    private final @Nullable Thread thread;

    private EventLoop(@Nullable Context context, @Nullable Thread thread) {
        this.context = context;
        this.thread = thread;
    }

    static EventLoop current() {
        return Context.isOnEventLoopThread() ? new EventLoop(Vertx.currentContext(), Thread.currentThread()) : NONE;
    }

    private boolean isHere() {
        return context == null || (Thread.currentThread().equals(thread) && context.equals(Vertx.currentContext()));
    }

    @Override
    public void execute(Runnable task) {
        if (context == null || isHere()) {
            task.run();
        } else {
            Runnable bound = Chain.bind(task);
            context.runOnContext(nothing -> bound.run());
        }
    }

    /** Starts an attempt here, unless it is given up on the way. */
    CompletableFuture<?> start(Callable<CompletableFuture<?>> attempt) throws Exception {
        if (isHere()) {
            return attempt.call();
        }
        CompletableFuture<Object> result = new CompletableFuture<>();
        execute(() -> {
            try {
                if (!result.isDone()) {
                    Futures.relay(attempt.call(), result, Runnable::run);
                }
            } catch (Throwable error) {
                result.completeExceptionally(error);
            }
        });
        return result;
    }

    /** The same call, ending here. */
    CompletableFuture<?> completing(CompletableFuture<?> call) {
        if (context == null || call.isDone()) {
            return call;
        }
        CompletableFuture<Object> result = new CompletableFuture<>();
        Futures.relay(call, result, this);
        return result;
    }
}
