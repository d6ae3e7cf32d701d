package io.reprise.quarkus;

import io.quarkus.arc.InjectableBean;
import io.quarkus.arc.Subclass;
import io.quarkus.runtime.StartupEvent;
import io.reprise.Reprise;
import io.reprise.method.Retry;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The application's annotated methods. They are checked, and their targets announced, as it starts. */
@ApplicationScoped
class RetryMethods {
    private final Reprise reprise;
    private final Map<Class<?>, Map<Method, Optional<BeanMethod>>> known = new ConcurrentHashMap<>();

    RetryMethods(Reprise reprise) {
        this.reprise = reprise;
    }

    void checkAll(@Observes StartupEvent start, BeanManager beans) {
        for (Bean<?> bean : beans.getBeans(Object.class, Any.Literal.INSTANCE)) {
            if (bean instanceof InjectableBean<?> own && own.getKind() == InjectableBean.Kind.CLASS) {
                check(bean.getBeanClass());
            }
        }
    }

    void check(Class<?> beanClass) {
        for (Class<?> type = beanClass; type != null && type != Object.class; type = type.getSuperclass()) {
            for (Method method : declaredMethods(type)) {
                prepare(beanClass, method);
            }
        }
    }

    /** Libraries have beans whose methods mention classes that are not there. */
    private static Method[] declaredMethods(Class<?> type) {
        try {
            return type.getDeclaredMethods();
        } catch (NoClassDefFoundError optionalDependency) {
            return new Method[0];
        }
    }

    /** Null if the method is intercepted only because CDI reads a class's annotation more widely than we do. */
    @Nullable
    BeanMethod find(Class<?> instanceClass, Method method) {
        Map<Method, Optional<BeanMethod>> ofClass =
                known.computeIfAbsent(instanceClass, any -> new ConcurrentHashMap<>());
        Optional<BeanMethod> found = ofClass.get(method);
        if (found == null) {
            boolean generated = Subclass.class.isAssignableFrom(instanceClass);
            found = prepare(generated ? instanceClass.getSuperclass() : instanceClass, method);
            ofClass.put(method, found);
        }
        return found.orElse(null);
    }

    private Optional<BeanMethod> prepare(Class<?> beanClass, Method method) {
        Retry retry = method.getAnnotation(Retry.class);
        if (retry == null) {
            retry = beanClass.getAnnotation(Retry.class);
            if (retry == null || !isCovered(beanClass, method, retry)) {
                return Optional.empty();
            }
        }
        return method.isBridge() ? Optional.empty() : Optional.of(new BeanMethod(reprise, beanClass, method, retry));
    }

    private static boolean isCovered(Class<?> beanClass, Method method, Retry ofClass) {
        boolean fallback = Stream.concat(
                        Stream.of(ofClass),
                        Stream.of(beanClass.getMethods()).map(each -> each.getAnnotation(Retry.class)))
                .anyMatch(each -> each != null && each.fallback().equals(method.getName()));
        boolean objects = Stream.of(Object.class.getMethods())
                .anyMatch(each -> each.getName().equals(method.getName())
                        && each.getParameterCount() == method.getParameterCount());
        return Modifier.isPublic(method.getModifiers())
                && !Modifier.isStatic(method.getModifiers())
                && !fallback
                && !objects
                && (!RestMethod.isClient(beanClass.getName()) || RestMethod.of(beanClass, method) != null);
    }
}
