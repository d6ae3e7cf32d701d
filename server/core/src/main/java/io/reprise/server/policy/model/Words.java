package io.reprise.server.policy.model;

import static java.util.stream.Collectors.joining;

import io.reprise.policy.Conditions;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Values as they are spelled in files and messages. */
public final class Words {
    private Words() {}

    public static String of(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static String retries(int count) {
        return count + (count == 1 ? " retry" : " retries");
    }

    /** Any field's value, on one line. */
    public static String show(Object value) {
        if (value instanceof Duration duration) {
            return Durations.format(duration);
        }
        if (value instanceof Enum<?> constant) {
            return of(constant);
        }
        if (value instanceof Double number) {
            return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        }
        if (value instanceof Conditions conditions) {
            return show(conditions.names());
        }
        if (value instanceof List<?> list) {
            return list.isEmpty() ? "none" : list.stream().map(Words::show).collect(joining(", "));
        }
        return value.toString();
    }
}
