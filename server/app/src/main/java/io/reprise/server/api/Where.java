package io.reprise.server.api;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The conditions of a query, made of the filters that a request gives. Values are always bound, never spliced. */
public final class Where {
    private final StringJoiner conditions = new StringJoiner(") and (", "(", ")").setEmptyValue("(1 = 1)");
    private final List<Object> values = new ArrayList<>();

    /** Adds a condition that has no value. */
    public Where and(String condition) {
        conditions.add(condition);
        return this;
    }

    /** Adds a condition in which each {@code ?} stands for the value, unless the value is null. */
    public Where and(String condition, @Nullable Object value) {
        if (value != null) {
            values.add(value);
            conditions.add(condition.replace("?", "?" + values.size()));
        }
        return this;
    }

    /** Adds a condition with two {@code ?}, one for each value. */
    public Where and(String condition, Object first, Object second) {
        values.add(first);
        values.add(second);
        conditions.add(condition.replace("?", "?%s").formatted(values.size() - 1, values.size()));
        return this;
    }

    public String query() {
        return "where " + conditions;
    }

    public Object[] values() {
        return values.toArray();
    }
}
