package io.reprise.spring.method;

import static java.util.Objects.requireNonNull;

import io.reprise.Reprise;
import io.reprise.method.Retry;
import io.reprise.method.RetryMethod;
import io.reprise.spring.http.Internals;
import io.reprise.spring.reactive.Monos;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.MethodClassKey;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Finds the annotated methods of beans, and checks them all before the application has started. */
final class RetryMethods implements BeanPostProcessor, SmartInitializingSingleton {
    private final ObjectProvider<Reprise> reprise;
    private final Map<MethodClassKey, RetryMethod> prepared = new ConcurrentHashMap<>();
    private final Set<Class<?>> seen = ConcurrentHashMap.newKeySet();
    private volatile boolean started;

    RetryMethods(ObjectProvider<Reprise> reprise) {
        this.reprise = reprise;
    }

    static @Nullable Retry annotationOf(Method method, Class<?> beanClass) {
        Method specific = AopUtils.getMostSpecificMethod(method, beanClass);
        Retry own = AnnotatedElementUtils.findMergedAnnotation(specific, Retry.class);
        if (own != null) {
            return own;
        }
        Retry shared = AnnotatedElementUtils.findMergedAnnotation(specific.getDeclaringClass(), Retry.class);
        boolean covered = shared != null
                && Modifier.isPublic(specific.getModifiers())
                && !Modifier.isStatic(specific.getModifiers())
                && !ReflectionUtils.isObjectMethod(specific)
                && !specific.getName().equals(shared.fallback())
                && !isProxyPlumbing(specific);
        return covered ? shared : null;
    }

    /** A client that is itself a proxy has Spring's own interfaces beside the annotated one. */
    private static boolean isProxyPlumbing(Method method) {
        return Proxy.isProxyClass(method.getDeclaringClass())
                && Stream.of(method.getDeclaringClass().getInterfaces())
                        .filter(type -> AnnotatedElementUtils.hasAnnotation(type, Retry.class))
                        .noneMatch(type -> ClassUtils.hasMethod(type, method));
    }

    RetryMethod of(Method method, Class<?> beanClass) {
        MethodClassKey key = new MethodClassKey(method, beanClass);
        RetryMethod known = prepared.get(key);
        if (known == null) {
            known = new RetryMethod(
                    reprise.getObject(),
                    beanClass,
                    AopUtils.getMostSpecificMethod(method, beanClass),
                    requireNonNull(annotationOf(method, beanClass)),
                    Internals.isPresent("reactor.core.publisher.Mono") ? List.of(new Monos()) : List.of());
            prepared.put(key, known);
        }
        return known;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        Class<?> beanClass = AopProxyUtils.ultimateTargetClass(bean);
        // Until the singletons exist, asking for the agent could close a cycle through one of them.
        if (seen.add(beanClass) && started) {
            check(beanClass);
        }
        return bean;
    }

    @Override
    public void afterSingletonsInstantiated() {
        started = true;
        seen.forEach(this::check);
    }

    private void check(Class<?> beanClass) {
        if (beanClass.getName().startsWith("org.springframework.")
                || !AnnotationUtils.isCandidateClass(beanClass, Retry.class)) {
            return;
        }
        for (Method method : methodsOf(beanClass)) {
            if (annotationOf(method, beanClass) != null) {
                boolean closed = (method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL)) != 0;
                if (closed && !Proxy.isProxyClass(beanClass)) {
                    throw RetryMethod.misuse(
                            beanClass, method, "Spring cannot intercept a private, static or final method");
                }
                of(method, beanClass);
            }
        }
    }

    private static List<Method> methodsOf(Class<?> beanClass) {
        try {
            return List.of(ReflectionUtils.getUniqueDeclaredMethods(beanClass, ReflectionUtils.USER_DECLARED_METHODS));
        } catch (IllegalStateException mentionsAbsentClass) {
            // Spring cannot proxy such a class either.
            return List.of();
        }
    }
}
