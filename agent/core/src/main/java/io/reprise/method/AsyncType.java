package io.reprise.method;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A return type whose one result comes later, such as a framework's reactive type. Futures are built in. */
public interface AsyncType {
    boolean handles(Class<?> returnType);

    /** What the annotated method's caller gets. A lazy type starts the call anew for each subscriber. */
    Object adapt(Call call);

    /** An invocation that has not begun. */
    @FunctionalInterface
    interface Call {
        /**
         * Begins it, on behalf of the current thread's request. Cancelling the future ends it.
         *
         * @param subscribe starts what the method or its fallback returned; cancelling the stage should stop that
         */
        CompletableFuture<@Nullable Object> start(Function<Object, CompletionStage<?>> subscribe);
    }
}
