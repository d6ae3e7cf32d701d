package io.reprise.spring.method;

import static java.util.Objects.requireNonNull;

import io.reprise.call.Attempt;
import io.reprise.decision.Failure;
import io.reprise.method.Invocation;
import io.reprise.method.Retry;
import io.reprise.spring.http.Internals;
import io.reprise.spring.http.StatusErrors;
import java.lang.reflect.Method;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.support.StaticMethodMatcherPointcutAdvisor;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.AnnotationUtils;

/** Intercepts annotated methods. */
final class RetryAdvisor extends StaticMethodMatcherPointcutAdvisor {
    private static final String TRANSACTIONS = "org.springframework.transaction.config.internalTransactionAdvisor";
    private static final boolean TRANSACTIONAL =
            Internals.isPresent("org.springframework.transaction.interceptor.TransactionAspectSupport");

    private final transient BeanFactory beans;

    RetryAdvisor(RetryMethods methods, BeanFactory beans) {
        this.beans = beans;
        setClassFilter(type -> AnnotationUtils.isCandidateClass(type, Retry.class));
        setAdvice((MethodInterceptor) invocation -> intercept(methods, invocation));
    }

    private static @Nullable Object intercept(RetryMethods methods, MethodInvocation invocation) {
        Object bean = requireNonNull(invocation.getThis());
        return methods.of(invocation.getMethod(), AopProxyUtils.ultimateTargetClass(bean))
                .invoke(new Advised(
                        bean, (ProxyMethodInvocation) invocation, TRANSACTIONAL ? OuterTransaction.current() : null));
    }

    @Override
    public boolean matches(Method method, Class<?> beanClass) {
        return RetryMethods.annotationOf(method, beanClass) != null;
    }

    /**
     * Just outside transactions, so that each attempt has its own. That leaves it inside method security, whose refusals
     * no fallback may answer.
     */
    @Override
    public int getOrder() {
        int transactions = beans.containsBean(TRANSACTIONS) && beans.getBean(TRANSACTIONS) instanceof Ordered advisor
                ? advisor.getOrder()
                : LOWEST_PRECEDENCE;
        return Math.max(transactions, HIGHEST_PRECEDENCE + 1) - 1;
    }

    private record Advised(
            @Override Object bean,
            ProxyMethodInvocation invocation,
            @Nullable OuterTransaction transaction) implements Invocation {
        @Override
        public @Nullable Object[] arguments() {
            return invocation.getArguments();
        }

        @Override
        public @Nullable Object proceed(Attempt attempt) throws Throwable {
            // A copy, since an invocation passes each later interceptor only once.
            return invocation.invocableClone().proceed();
        }

        @Override
        public Failure ofError(Throwable error, Attempt attempt) {
            Failure failure = StatusErrors.judge(error, attempt);
            return transaction != null && transaction.isSpoiltBy(error) ? failure.oneShot() : failure;
        }
    }
}
