package io.reprise.server.policy.lint;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Counts and spans as evidence gives them. */
final class Figures {
    static final String THIS_WEEK = "in the last 7 days";

    private static final List<String> ORDINALS = List.of("first", "second", "third", "fourth", "fifth");

    private Figures() {}

    static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    static String retry(int number) {
        return number <= ORDINALS.size() ? "the " + ORDINALS.get(number - 1) + " retry" : "retry " + number;
    }

    /** Rounded down to one unit. */
    static String span(Duration span) {
        if (span.toHours() > 0) {
            return span.toHours() + "h";
        }
        return span.toMinutes() > 0 ? span.toMinutes() + "m" : span.toSeconds() + "s";
    }
}
