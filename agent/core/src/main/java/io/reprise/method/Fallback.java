package io.reprise.method;

import io.reprise.call.RetryEvent;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One method that can answer for an annotated one.
 *
 * @param passed how many of the annotated method's arguments it takes: all or none
 * @param failure the type of its last parameter, if that is an exception or the failed call's event
 */
record Fallback(Method method, int passed, @Nullable Class<?> failure) {
    /** The overloads of a name that fit, the most particular first. Throws if there are none. */
    static List<Fallback> find(Class<?> beanClass, Method annotated, String name) {
        List<Method> named = methodsOf(beanClass)
                .filter(each -> each.getName().equals(name) && !each.isBridge())
                .toList();
        if (named.isEmpty()) {
            throw new IllegalArgumentException("it names the fallback " + name + ", but its class has no such method");
        }
        List<Fallback> fitting = new ArrayList<>();
        for (Method candidate : named) {
            Fallback fallback = fit(candidate, annotated);
            if (fallback != null) {
                candidate.setAccessible(true);
                fitting.add(fallback);
            }
        }
        if (fitting.isEmpty()) {
            throw new IllegalArgumentException("its fallback " + name + " must be another method that returns "
                    + annotated.getReturnType().getSimpleName()
                    + " and takes the same parameters or none, optionally followed by an exception or a"
                    + " RetryEvent.Failed");
        }
        fitting.sort(Comparator.comparingInt(Fallback::depth)
                .thenComparingInt(Fallback::passed)
                .reversed());
        return List.copyOf(fitting);
    }

    private static Stream<Method> methodsOf(Class<?> type) {
        return Stream.concat(
                lineage(type).flatMap(each -> Stream.of(each.getDeclaredMethods())), Stream.of(type.getMethods()));
    }

    private static Stream<Class<?>> lineage(@Nullable Class<?> type) {
        return Stream.iterate(type, each -> each != null, Class::getSuperclass);
    }

    private static @Nullable Fallback fit(Method candidate, Method annotated) {
        Class<?>[] taken = candidate.getParameterTypes();
        Class<?>[] given = annotated.getParameterTypes();
        boolean itself = candidate.getName().equals(annotated.getName()) && Arrays.equals(taken, given);
        if (itself || !accepts(annotated.getReturnType(), candidate.getReturnType())) {
            return null;
        }
        if (takes(taken, taken.length, given)) {
            return new Fallback(candidate, taken.length, null);
        }
        Class<?> last = taken[taken.length - 1];
        boolean isFailure = Throwable.class.isAssignableFrom(last) || last == RetryEvent.Failed.class;
        return isFailure && takes(taken, taken.length - 1, given)
                ? new Fallback(candidate, taken.length - 1, last)
                : null;
    }

    private static boolean takes(Class<?>[] taken, int count, Class<?>[] given) {
        boolean fits = count == 0 || count == given.length;
        for (int i = 0; fits && i < count; i++) {
            fits = accepts(taken[i], given[i]);
        }
        return fits;
    }

    private static boolean accepts(Class<?> wanted, Class<?> offered) {
        return boxed(wanted).isAssignableFrom(boxed(offered));
    }

    private static Class<?> boxed(Class<?> type) {
        return MethodType.methodType(type).wrap().returnType();
    }

    /** A subclass is deeper than its parents, and an overload that takes no exception comes after them all. */
    private int depth() {
        return failure == RetryEvent.Failed.class ? 1 : (int) lineage(failure).count();
    }

    boolean answers(RetryEvent.Failed call) {
        return failure == null || failure.isInstance(call) || failure.isInstance(call.error());
    }

    @Nullable
    Object invoke(Invocation invocation, RetryEvent.Failed call) throws Throwable {
        @Nullable Object[] arguments = Arrays.copyOf(invocation.arguments(), method.getParameterCount());
        if (failure != null) {
            arguments[passed] = failure.isInstance(call) ? call : call.error();
        }
        try {
            return method.invoke(Modifier.isStatic(method.getModifiers()) ? null : invocation.bean(), arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
