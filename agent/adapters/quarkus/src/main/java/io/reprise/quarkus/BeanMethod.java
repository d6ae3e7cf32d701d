package io.reprise.quarkus;

import io.reprise.Reprise;
import io.reprise.chain.Chain;
import io.reprise.chain.Scope;
import io.reprise.chain.ThreadScopes;
import io.reprise.http.HttpCall;
import io.reprise.method.Retry;
import io.reprise.method.RetryMethod;
import io.reprise.time.Timekeeper;
import io.smallrye.mutiny.Uni;
import jakarta.interceptor.InvocationContext;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One annotated method of a bean or of a REST client. */
final class BeanMethod {
    private static final String FAULT_TOLERANCE = "org.eclipse.microprofile.faulttolerance.Retry";

    private final RetryMethod method;
    private final @Nullable RestMethod rest;
    private final Timekeeper time;
    private final boolean lazy;
    private final boolean async;

    BeanMethod(Reprise reprise, Class<?> beanClass, Method annotated, Retry retry) {
        if (Modifier.isStatic(annotated.getModifiers())) {
            throw RetryMethod.misuse(beanClass, annotated, "it is static");
        }
        if (Stream.concat(Stream.of(annotated.getAnnotations()), Stream.of(beanClass.getAnnotations()))
                .anyMatch(each -> each.annotationType().getName().equals(FAULT_TOLERANCE))) {
            throw RetryMethod.misuse(
                    beanClass, annotated, "it also has MicroProfile's @Retry, and the two would multiply. Remove one");
        }
        method = new RetryMethod(reprise, beanClass, annotated, retry, List.of(Futures.UNI));
        rest = RestMethod.of(beanClass, annotated);
        time = reprise.engine().settings().time();
        lazy = Futures.UNI.handles(annotated.getReturnType());
        async = lazy || CompletionStage.class.isAssignableFrom(annotated.getReturnType());
    }

    @Nullable
    Object invoke(InvocationContext context) {
        if (!lazy) {
            return start(context);
        }
        // Quarkus subscribes after the resource's method has returned, and so has left the request's scope.
        Scope assembledIn = ThreadScopes.get().current();
        return Uni.createFrom().emitter(subscriber -> {
            try (Chain.Entered entered = Chain.enter(
                    assembledIn != null ? assembledIn : ThreadScopes.get().current())) {
                Futures.emit(startAsync(context), subscriber);
            }
        });
    }

    private @Nullable Object start(InvocationContext context) {
        return async ? startAsync(context) : run(context, null);
    }

    private CompletableFuture<?> startAsync(InvocationContext context) {
        EventLoop loop = EventLoop.current();
        return loop.completing((CompletableFuture<?>) Objects.requireNonNull(run(context, loop)));
    }

    private @Nullable Object run(InvocationContext context, @Nullable EventLoop loop) {
        if (rest == null) {
            return method.invoke(new BeanInvocation(context, loop));
        }
        HttpCall http = new HttpCall(method.lane(), rest.verb(), rest.path(), name -> null);
        return method.invoke(http.lane(), new RestInvocation(context, loop, http, time));
    }
}
