package io.reprise.quarkus;

import io.reprise.chain.Chain;
import io.reprise.chain.Inbound;
import io.reprise.chain.ThreadScopes;
import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InterceptorBinding;
import jakarta.interceptor.InvocationContext;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Runs a resource's methods on behalf of their request, on whichever thread Quarkus picks for them. */
@Interceptor
@RequestInterceptor.Bound
@Priority(Interceptor.Priority.PLATFORM_BEFORE)
class RequestInterceptor {
    @AroundInvoke
    Object enter(InvocationContext method) throws Exception {
        Inbound inbound = InboundRoutes.current();
        if (inbound == null || ThreadScopes.get().current() != null) {
            return method.proceed();
        }
        try (Chain.Entered entered = inbound.enter()) {
            return method.proceed();
        }
    }

    @InterceptorBinding
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    public @interface Bound {}
}
