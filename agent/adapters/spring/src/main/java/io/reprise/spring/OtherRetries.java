package io.reprise.spring;

import io.reprise.engine.Engine;
import io.reprise.engine.Log;
import io.reprise.policy.Mode;
import io.reprise.spring.http.Internals;
import java.lang.System.Logger.Level;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.PriorityOrdered;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.annotation.MergedAnnotations.SearchStrategy;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Notices beans that already retry by other means, before they can make a call. Their retries and the policy's would
 * multiply, so routes then start in {@code observe} mode. A library that is merely on the class path does not count.
 */
final class OtherRetries implements BeanPostProcessor, PriorityOrdered {
    private static final Map<String, String> ANNOTATIONS = Map.of(
            "io.github.resilience4j.retry.annotation.Retry", "Resilience4j",
            "org.springframework.retry.annotation.Retryable", "Spring Retry",
            "org.springframework.resilience.annotation.Retryable", "Spring's @Retryable");

    private static final Map<String, String> TYPES = Map.of(
            "io.github.resilience4j.retry.Retry", "Resilience4j",
            "org.springframework.retry.RetryOperations", "Spring Retry",
            "org.springframework.core.retry.RetryOperations", "Spring's RetryTemplate",
            "org.springframework.cloud.client.loadbalancer.RetryLoadBalancerInterceptor", "Spring Cloud LoadBalancer",
            "org.springframework.cloud.openfeign.loadbalancer.RetryableFeignBlockingLoadBalancerClient",
                    "Spring Cloud LoadBalancer",
            "org.springframework.cloud.client.loadbalancer.reactive.RetryableLoadBalancerExchangeFilterFunction",
                    "Spring Cloud LoadBalancer");

    private static final String REGISTRY = "io.github.resilience4j.retry.RetryRegistry";

    private final List<String> annotations =
            ANNOTATIONS.keySet().stream().filter(Internals::isPresent).toList();
    private final Set<Class<?>> seen = ConcurrentHashMap.newKeySet();
    private volatile @Nullable String found;
    private @Nullable Engine engine;

    @Override
    public int getOrder() {
        return LOWEST_PRECEDENCE;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        Class<?> type = ClassUtils.getUserClass(bean);
        if (found == null && seen.add(type)) {
            String library = libraryOf(bean, type);
            if (library != null) {
                notice("The bean " + name + " already retries with " + library);
            }
        }
        return bean;
    }

    private @Nullable String libraryOf(Object bean, Class<?> type) {
        for (Class<?> each : ClassUtils.getAllInterfacesForClassAsSet(type)) {
            if (TYPES.containsKey(each.getName())) {
                return TYPES.get(each.getName());
            }
            if (each.getName().equals(REGISTRY) && hasRetries(bean, each)) {
                return "Resilience4j";
            }
        }
        if (type.getName().startsWith("org.springframework.") || annotations.isEmpty()) {
            return TYPES.get(type.getName());
        }
        try {
            return Stream.<AnnotatedElement>concat(
                            Stream.of(type), Stream.of(ReflectionUtils.getAllDeclaredMethods(type)))
                    .map(element -> MergedAnnotations.from(element, SearchStrategy.TYPE_HIERARCHY))
                    .flatMap(present -> annotations.stream().filter(present::isPresent))
                    .map(ANNOTATIONS::get)
                    .findFirst()
                    .orElse(null);
        } catch (IllegalStateException mentionsAbsentClass) {
            return null;
        }
    }

    /** Resilience4j's starter makes a registry even where only its circuit breaker is used. */
    private static boolean hasRetries(Object registry, Class<?> type) {
        Method all = ClassUtils.getMethodIfAvailable(type, "getAllRetries");
        return all != null
                && ReflectionUtils.invokeMethod(all, registry) instanceof Iterable<?> retries
                && retries.iterator().hasNext();
    }

    private synchronized void notice(String finding) {
        if (found == null) {
            found = finding;
            observe();
        }
    }

    synchronized void protect(Engine agent) {
        engine = agent;
        observe();
    }

    private void observe() {
        if (engine != null && found != null) {
            engine.setDefaultMode(Mode.OBSERVE);
            Log.write(
                    Level.WARNING,
                    found + ". The two would multiply, so Reprise only observes until a policy sets mode, or"
                            + " reprise.mode is enforce");
        }
    }

    /** Why routes start in {@code observe} mode, or null if this has not made them. */
    synchronized @Nullable String reason() {
        return engine == null ? null : found;
    }
}
