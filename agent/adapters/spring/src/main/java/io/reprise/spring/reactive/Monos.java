package io.reprise.spring.reactive;

import io.reprise.call.Attempt;
import io.reprise.chain.Chain;
import io.reprise.chain.Scope;
import io.reprise.chain.ThreadScopes;
import io.reprise.decision.Throwables;
import io.reprise.method.AsyncType;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/**
 * Joins Reactor to the engine's futures. A subscriber's context carries the request that it works for, as threads are
 * shared between requests.
 */
public final class Monos implements AsyncType {
    /** The key of the {@code Scope} in a Reactor context. */
    public static final String SCOPE = "io.reprise.scope";

    @Override
    public boolean handles(Class<?> returnType) {
        return returnType == Mono.class;
    }

    @Override
    public Object adapt(Call call) {
        return call(context -> call.start(mono -> attempt((Mono<?>) mono, context, unseen -> {})), unseen -> {});
    }

    /**
     * Starts a call for each subscriber, on behalf of its request or else of the subscribing thread's.
     *
     * @param release frees a result that comes after the subscriber has left
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The action only signals the sink.
    public static <T> Mono<T> call(Function<ContextView, CompletableFuture<T>> start, Consumer<T> release) {
        return Mono.create(sink -> {
            ContextView context = sink.contextView();
            CompletableFuture<T> call;
            Scope scope = context.hasKey(SCOPE)
                    ? context.get(SCOPE)
                    : ThreadScopes.get().current();
            try (Chain.Entered entered = Chain.enter(scope)) {
                call = start.apply(context);
            }
            AtomicBoolean over = new AtomicBoolean();
            sink.onCancel(() -> {
                over.set(true);
                call.cancel(true);
            });
            call.whenComplete((result, error) -> {
                if (over.getAndSet(true)) {
                    Optional.ofNullable(result).ifPresent(release);
                } else if (error != null) {
                    sink.error(Throwables.unwrap(error));
                } else {
                    sink.success(result);
                }
            });
        });
    }

    /** Subscribes on behalf of the attempt that is starting on this thread. Cancelling the future unsubscribes. */
    @SuppressWarnings("FutureReturnValueIgnored") // The action only unsubscribes.
    public static <T> CompletableFuture<T> attempt(Mono<T> mono, ContextView context, Consumer<T> release) {
        Scope scope = ThreadScopes.get().current();
        CompletableFuture<T> future = new CompletableFuture<>();
        Disposable subscription = mono.subscribe(
                result -> {
                    if (!future.complete(result)) {
                        release.accept(result);
                    }
                },
                future::completeExceptionally,
                () -> future.complete(null),
                scope == null ? Context.of(context) : Context.of(context).put(SCOPE, scope));
        future.exceptionally(error -> {
            subscription.dispose();
            return null;
        });
        return future;
    }

    /** Fires when the attempt's time runs out, however late it is subscribed to. Null if there is no limit. */
    public static @Nullable Mono<Long> deadlineOf(Attempt attempt) {
        return attempt.timeLeft().isEmpty()
                ? null
                : Mono.defer(() -> Mono.delay(attempt.timeLeft().orElseThrow()));
    }
}
