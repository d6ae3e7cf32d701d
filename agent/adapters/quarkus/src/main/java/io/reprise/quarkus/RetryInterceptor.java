package io.reprise.quarkus;

import io.reprise.method.Retry;
import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import org.jspecify.annotations.Nullable;

/** Inside security (+150) and outside transactions (+200), so that each attempt has a transaction of its own. */
@Interceptor
@Retry(target = "any")
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 180)
class RetryInterceptor {
    private final RetryMethods methods;

    RetryInterceptor(RetryMethods methods) {
        this.methods = methods;
    }

    @AroundInvoke
    @Nullable
    Object retry(InvocationContext method) throws Exception {
        BeanMethod retried = methods.find(method.getTarget().getClass(), method.getMethod());
        return retried == null ? method.proceed() : retried.invoke(method);
    }
}
