package io.reprise.server.policy.file;

import io.reprise.server.policy.model.BrakeMode;
import io.reprise.server.policy.model.Durations;
import io.reprise.server.policy.model.Timeout;
import io.reprise.server.policy.model.Words;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads single values. Each method throws an {@link IllegalArgumentException} that says what to write instead. */
final class Scalars {
    static final Pattern NUMBER = Pattern.compile("[-+]?(\\d{1,30}(\\.\\d{0,30})?|\\.\\d{1,30})([eE][-+]?\\d{1,2})?");
    static final Pattern TIME = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[Tt ]([\\d:.]+) ?(Z|UTC|[-+][\\d:]+))?");

    static final Map<String, Boolean> FLAGS =
            Map.of("true", true, "yes", true, "on", true, "false", false, "no", false, "off", false);

    private Scalars() {}

    static Object read(Class<?> type, String written) {
        String text = written.strip();
        if (type == String.class) {
            return written;
        }
        if (type == Integer.class || type == int.class) {
            return whole(text);
        }
        if (type == Double.class) {
            boolean percent = text.endsWith("%");
            BigDecimal number =
                    number(percent ? text.substring(0, text.length() - 1).strip() : text, "a number such as 2 or 0.25");
            return number.movePointLeft(percent ? 2 : 0).doubleValue();
        }
        if (type == Boolean.class) {
            return flag(text);
        }
        if (type == Duration.class) {
            return Durations.parse(text);
        }
        if (type == Timeout.class) {
            return text.equalsIgnoreCase("none") ? Timeout.NONE : new Timeout(Durations.parse(text));
        }
        if (type == Instant.class) {
            return time(text);
        }
        // Tools that follow YAML 1.1 rewrite a bare off as false.
        return constant(type, type == BrakeMode.class && text.equalsIgnoreCase("false") ? "off" : text);
    }

    private static BigDecimal number(String text, String expected) {
        if (!NUMBER.matcher(text).matches()) {
            throw new IllegalArgumentException("must be " + expected);
        }
        return new BigDecimal(text);
    }

    private static int whole(String text) {
        BigDecimal number = number(text, "a whole number");
        if (number.stripTrailingZeros().scale() > 0) {
            throw new IllegalArgumentException("must be a whole number");
        }
        // Saturates, leaving the field's own range check to name the limit.
        return (int) number.doubleValue();
    }

    static boolean flag(String text) {
        Boolean flag = FLAGS.get(text.toLowerCase(Locale.ROOT));
        if (flag == null) {
            throw new IllegalArgumentException("must be true or false, or on or off");
        }
        return flag;
    }

    private static Instant time(String text) {
        String expected = "must be a date such as 2030-01-31, or a time with its zone such as 2030-01-31T17:00:00Z";
        Matcher time = TIME.matcher(text.toUpperCase(Locale.ROOT));
        if (!time.matches()) {
            throw new IllegalArgumentException(expected);
        }
        try {
            LocalDate date = LocalDate.parse(time.group(1));
            Instant instant = time.group(2) == null
                    ? date.atStartOfDay().toInstant(ZoneOffset.UTC)
                    : date.atTime(LocalTime.parse(time.group(2)))
                            .toInstant(ZoneOffset.of(time.group(3).replace("UTC", "Z")));
            // Outside these years it would not be written back in a form that can be read.
            if (instant.isBefore(Instant.EPOCH)
                    || instant.atOffset(ZoneOffset.UTC).getYear() > 9999) {
                throw new IllegalArgumentException("must be between the years 1970 and 9999");
            }
            return instant.truncatedTo(ChronoUnit.MILLIS);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(expected, e);
        }
    }

    private static Object constant(Class<?> type, String text) {
        List<String> words = wordsOf(type);
        int index = words.indexOf(text.toLowerCase(Locale.ROOT).replace('_', '-'));
        if (index < 0) {
            throw new IllegalArgumentException("must be one of " + String.join(", ", words));
        }
        return type.getEnumConstants()[index];
    }

    static List<String> wordsOf(Class<?> enumType) {
        return Arrays.stream(enumType.getEnumConstants())
                .map(each -> Words.of((Enum<?>) each))
                .toList();
    }
}
