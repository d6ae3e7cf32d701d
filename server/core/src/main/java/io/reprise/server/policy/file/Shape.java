package io.reprise.server.policy.file;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record of the model, seen as the keys of a mapping. */
final class Shape {
    private static final ClassValue<Shape> BY_TYPE = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return new Shape(type);
        }
    };

    private final List<Part> parts;
    private final List<String> keys;
    private final Constructor<?> constructor;

    private Shape(Class<?> type) {
        parts = Arrays.stream(type.getRecordComponents())
                .map(each -> new Part(
                        each.getName(),
                        each.getGenericType(),
                        !each.getAnnotatedType().isAnnotationPresent(Nullable.class),
                        each.getAccessor().isAnnotationPresent(JsonUnwrapped.class) ? of(each.getType()) : null,
                        each.getAccessor()))
                .toList();
        keys = parts.stream()
                .flatMap(part -> part.inlined == null ? Stream.of(part.key) : part.inlined.keys.stream())
                .toList();
        constructor = type.getConstructors()[0];
    }

    static Shape of(Class<?> recordType) {
        return BY_TYPE.get(recordType);
    }

    List<Part> parts() {
        return parts;
    }

    List<String> keys() {
        return keys;
    }

    Object create(@Nullable Object[] values) {
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /**
     * One component.
     *
     * @param inlined its shape, if its keys are written among those of the record that holds it
     */
    record Part(
            String key,
            Type type,
            boolean required,
            @Nullable Shape inlined,
            Method accessor) {
        @Nullable
        Object of(Object holder) {
            try {
                return accessor.invoke(holder);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
