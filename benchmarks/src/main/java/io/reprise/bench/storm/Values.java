package io.reprise.bench.storm;

import io.reprise.server.policy.model.Durations;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;

/** Reads the values of arguments and scenario fields. Each method throws a message that continues the value's name. */
final class Values {
    private Values() {}

    static long whole(String text, long least, long most) {
        BigDecimal number = between(text, BigDecimal.valueOf(least), BigDecimal.valueOf(most));
        if (number.stripTrailingZeros().scale() > 0) {
            throw new IllegalArgumentException("must be a whole number");
        }
        return number.longValue();
    }

    static double rate(String text) {
        return between(text, new BigDecimal("0.1"), BigDecimal.valueOf(20_000)).doubleValue();
    }

    static int processes(String text) {
        return (int) whole(text, 1, 10_000);
    }

    static double share(String text, int mostPercent) {
        boolean percent = text.endsWith("%");
        double written = number(percent ? text.substring(0, text.length() - 1).strip() : text)
                .doubleValue();
        double share = percent ? written / 100 : written;
        if (share < 0 || written > (percent ? mostPercent : 1)) {
            throw new IllegalArgumentException("must be from 0% to " + mostPercent + "%, or a fraction from 0 to 1");
        }
        return share;
    }

    static Duration duration(String text, Duration least, Duration most) {
        Duration duration = Durations.parse(text);
        if (duration.compareTo(least) < 0 || duration.compareTo(most) > 0) {
            throw new IllegalArgumentException(
                    "must be from " + Durations.format(least) + " to " + Durations.format(most));
        }
        return duration;
    }

    static boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException("must be true or false");
        };
    }

    private static BigDecimal between(String text, BigDecimal least, BigDecimal most) {
        BigDecimal number = number(text);
        if (number.compareTo(least) < 0 || number.compareTo(most) > 0) {
            throw new IllegalArgumentException("must be from " + least + " to " + most);
        }
        return number;
    }

    private static BigDecimal number(String text) {
        if (!text.matches("[+-]?(\\d{1,19}(\\.\\d{0,19})?|\\.\\d{1,19})")) {
            throw new IllegalArgumentException("must be a plain number such as 1000 or 0.5");
        }
        return new BigDecimal(text);
    }
}
