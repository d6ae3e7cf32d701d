package io.reprise.method;

import io.reprise.Reprise;
import io.reprise.engine.Lane;
import io.reprise.engine.Target;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A method annotated with {@link Retry}, checked and ready to run. A framework makes one per method as the application
 * starts, so that a mistake is reported then and not in an outage, and hands it each {@link Invocation}.
 */
public final class RetryMethod {
    /** Their failures come after the method has returned, where they would silently go without retries. */
    private static final Set<String> DEFERRED = Set.of(
            "java.util.concurrent.Future",
            "java.util.concurrent.CompletionStage",
            "java.util.concurrent.Flow$Publisher",
            "org.reactivestreams.Publisher",
            "kotlinx.coroutines.flow.Flow");

    private static final AsyncType FUTURES = new AsyncType() {
        @Override
        public boolean handles(Class<?> returnType) {
            return returnType == CompletableFuture.class || returnType == CompletionStage.class;
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // The method's caller gets it, under its declared type.
        public Object adapt(Call call) {
            return call.start(returned -> (CompletionStage<?>) returned);
        }
    };

    private final Lane lane;
    private final List<Fallback> fallbacks;
    private final @Nullable AsyncType async;

    /**
     * Checks a method, and announces its target.
     *
     * @param beanClass where to look for the fallback
     * @param reactive the framework's own asynchronous types
     * @throws IllegalStateException naming the method and what is wrong with it
     */
    public RetryMethod(Reprise reprise, Class<?> beanClass, Method method, Retry retry, List<AsyncType> reactive) {
        try {
            async = asyncTypeOf(method, reactive);
            fallbacks = retry.fallback().isEmpty() ? List.of() : Fallback.find(beanClass, method, retry.fallback());
            Target target = reprise.engine().target(retry.target());
            lane = retry.operation().isEmpty() ? target.lane() : target.lane(retry.operation());
        } catch (IllegalArgumentException e) {
            throw misuse(beanClass, method, String.valueOf(e.getMessage()));
        }
    }

    /** For what only a framework can find wrong, such as a method that its proxies cannot intercept. */
    public static IllegalStateException misuse(Class<?> beanClass, Method method, String problem) {
        return new IllegalStateException(
                "@Retry cannot run " + beanClass.getName() + "." + method.getName() + ": " + problem);
    }

    private static @Nullable AsyncType asyncTypeOf(Method method, List<AsyncType> reactive) {
        Class<?> returned = method.getReturnType();
        AsyncType type = Stream.concat(Stream.of(FUTURES), reactive.stream())
                .filter(each -> each.handles(returned))
                .findFirst()
                .orElse(null);
        if (type == null && isDeferred(returned)) {
            throw new IllegalArgumentException("it returns " + returned.getSimpleName()
                    + ", which cannot be retried. Return a plain value, a CompletableFuture, or a reactive type that"
                    + " has one result");
        }
        if (Stream.of(method.getParameterTypes())
                .anyMatch(each -> each.getName().equals("kotlin.coroutines.Continuation"))) {
            throw new IllegalArgumentException("it is a suspending function. Return a CompletableFuture instead");
        }
        return type;
    }

    private static boolean isDeferred(@Nullable Class<?> type) {
        return type != null
                && (DEFERRED.contains(type.getName())
                        || isDeferred(type.getSuperclass())
                        || Stream.of(type.getInterfaces()).anyMatch(RetryMethod::isDeferred));
    }

    public Lane lane() {
        return lane;
    }

    /** Returns what the method's caller gets. The method's own exceptions come out as they are, checked or not. */
    public @Nullable Object invoke(Invocation invocation) {
        return invoke(lane, invocation);
    }

    /** Like {@link #invoke(Invocation)} on another lane, such as the one that an HTTP request matches. */
    public @Nullable Object invoke(Lane chosen, Invocation invocation) {
        return async == null
                ? new MethodCall(chosen, fallbacks, invocation, null).run()
                : async.adapt(subscribe -> new MethodCall(chosen, fallbacks, invocation, subscribe).start());
    }
}
