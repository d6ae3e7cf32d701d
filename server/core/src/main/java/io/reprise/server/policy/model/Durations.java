package io.reprise.server.policy.model;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Durations as people write them: {@code 200ms}, {@code 0.2s}, {@code 1m30s}, {@code 2 seconds}, {@code PT2S}. */
public final class Durations {
    private static final Pattern PART = Pattern.compile("\\G\\h*(\\d{1,12}(?:\\.\\d{1,9})?|\\.\\d{1,9})\\h*([a-z]+)");
    private static final Pattern NUMBER = Pattern.compile("[\\d.]+");

    private enum Unit {
        DAY(86_400_000, "d|days?"),
        HOUR(3_600_000, "h|hrs?|hours?"),
        MINUTE(60_000, "m|mins?|minutes?"),
        SECOND(1000, "s|secs?|seconds?"),
        MILLISECOND(1, "ms|msecs?|millis|milliseconds?");

        private final long millis;
        private final String symbol;
        private final Pattern spellings;

        Unit(long millis, String spellings) {
            this.millis = millis;
            this.symbol = spellings.substring(0, spellings.indexOf('|'));
            this.spellings = Pattern.compile(spellings);
        }
    }

    private Durations() {}

    /** Throws an {@link IllegalArgumentException} whose message says how to write it instead. */
    public static Duration parse(String written) {
        String text = written.strip().toLowerCase(Locale.ROOT);
        if (text.equals("0")) {
            return Duration.ZERO;
        }
        if (NUMBER.matcher(text).matches()) {
            throw new IllegalArgumentException("needs a unit: write " + text + "ms or " + text + "s");
        }
        BigDecimal millis = text.startsWith("p") ? isoMillis(text) : millis(text);
        if (millis == null || millis.signum() < 0) {
            throw new IllegalArgumentException("must be a duration such as 200ms, 1.5s, 2m or 1h");
        }
        if (millis.stripTrailingZeros().scale() > 0) {
            throw new IllegalArgumentException("must be a whole number of milliseconds");
        }
        // Saturates, leaving the field's own range check to name the limit.
        return Duration.ofMillis(millis.min(BigDecimal.valueOf(1L << 50)).longValue());
    }

    /** What {@link #parse} takes, as a regular expression in lower case that other languages can read. */
    public static String syntax() {
        String units = Arrays.stream(Unit.values())
                .map(unit -> unit.spellings.pattern())
                .collect(joining("|"));
        return "0|( *(\\d+(\\.\\d+)?|\\.\\d+) *(" + units + "))+|p(\\d+d)?(t([\\d.,]+(h|m|s))+)?";
    }

    private static @Nullable BigDecimal isoMillis(String text) {
        try {
            Duration duration = Duration.parse(text);
            return BigDecimal.valueOf(duration.toSeconds())
                    .movePointRight(3)
                    .add(BigDecimal.valueOf(duration.toNanosPart(), 6));
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    private static @Nullable BigDecimal millis(String text) {
        BigDecimal sum = BigDecimal.ZERO;
        Matcher part = PART.matcher(text);
        int end = 0;
        while (part.find()) {
            Optional<Unit> unit = Arrays.stream(Unit.values())
                    .filter(each -> each.spellings.matcher(part.group(2)).matches())
                    .findAny();
            if (unit.isEmpty()) {
                return null;
            }
            sum = sum.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit.get().millis)));
            end = part.end();
        }
        return end > 0 && end == text.length() ? sum : null;
    }

    /** Uses the largest unit that gives a whole number. */
    public static String format(Duration duration) {
        long millis = duration.toMillis();
        for (Unit unit : Unit.values()) {
            if (millis != 0 && millis % unit.millis == 0) {
                return millis / unit.millis + unit.symbol;
            }
        }
        return "0ms";
    }
}
