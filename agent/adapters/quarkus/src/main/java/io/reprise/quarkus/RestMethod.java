package io.reprise.quarkus;

import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a REST client's method says about its request before there is one.
 *
 * @param path with {@code *} for each parameter, and without the path of the client's base URL
 */
record RestMethod(String verb, String path) {
    /** Quarkus generates a bean under such a name for each {@code @RegisterRestClient} interface. */
    static boolean isClient(String beanClass) {
        return beanClass.endsWith("$$CDIWrapper");
    }

    /** Null unless the method makes a REST client's request. */
    static @Nullable RestMethod of(Class<?> beanClass, Method method) {
        if (!isClient(beanClass.getName())) {
            return null;
        }
        for (Class<?> client : beanClass.getInterfaces()) {
            for (Method declared : client.getMethods()) {
                if (declared.getName().equals(method.getName())
                        && Arrays.equals(declared.getParameterTypes(), method.getParameterTypes())) {
                    return read(client, declared);
                }
            }
        }
        return null;
    }

    private static @Nullable RestMethod read(Class<?> client, Method declared) {
        for (Annotation each : declared.getAnnotations()) {
            HttpMethod verb = each.annotationType().getAnnotation(HttpMethod.class);
            if (verb != null) {
                String path = Stream.of(client.getAnnotation(Path.class), declared.getAnnotation(Path.class))
                        .filter(part -> part != null)
                        .map(Path::value)
                        .collect(Collectors.joining("/", "/", ""));
                return new RestMethod(
                        verb.value(),
                        path.replaceAll("\\{([^{}]|\\{[^{}]*})*}", "*").replaceAll("/+", "/"));
            }
        }
        return null;
    }
}
