package io.reprise.spring.http;

import java.lang.reflect.Field;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Reaches the private state of Spring's clients and their transports, which offer no way to ask a finished client what
 * it sends with. A field that a later version lacks reads as null, and each caller then leaves that client as it is.
 */
public final class Internals {
    private static final ClassValue<Map<String, Optional<Field>>> FIELDS = new ClassValue<>() {
        @Override
        protected Map<String, Optional<Field>> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private Internals() {}

    public static @Nullable Object read(@Nullable Object owner, String name) {
        Field field = owner == null ? null : field(owner.getClass(), name);
        return field == null ? null : ReflectionUtils.getField(field, owner);
    }

    public static void write(Object owner, String name, @Nullable Object value) {
        Field field = field(owner.getClass(), name);
        try {
            if (field != null) {
                field.set(owner, value);
            }
        } catch (IllegalAccessException | IllegalArgumentException unchangeable) {
            // An application's own wrapper may be a record, or hold a narrower type. It works on as it was.
        }
    }

    private static @Nullable Field field(Class<?> type, String name) {
        Map<String, Optional<Field>> fields = FIELDS.get(type);
        Optional<Field> found = fields.get(name);
        if (found == null) {
            found = Optional.ofNullable(ReflectionUtils.findField(type, name)).filter(Field::trySetAccessible);
            fields.put(name, found);
        }
        return found.orElse(null);
    }

    public static boolean isPresent(String className) {
        return ClassUtils.isPresent(className, Internals.class.getClassLoader());
    }
}
