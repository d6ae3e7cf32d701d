package io.reprise.server.policy.model;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives each meaning one form, so that entries that say the same are equal and make no revision. */
final class Canonical {
    private Canonical() {}

    static <T> @Nullable T unless(T saysNothing, @Nullable T value) {
        return saysNothing.equals(value) ? null : value;
    }

    static <T> @Nullable Map<String, T> sorted(@Nullable Map<String, T> byName) {
        return byName == null || byName.isEmpty() ? null : Collections.unmodifiableMap(new TreeMap<>(byName));
    }
}
