package io.reprise.engine;

import io.reprise.decision.RetryState;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How far a message has got, in the form that brokers store: {@code reprise/1}, then attempts, retries, the last wait,
 * the retry window used and the time of the next attempt, in milliseconds.
 */
record Progress(int attempts, RetryState state, long elapsedNanos, Instant due) {
    private static final Pattern FORMAT =
            Pattern.compile("reprise/1 (\\d{1,9}) (\\d{1,3}) (\\d{1,12}) (\\d{1,12}) (\\d{1,15})");

    /** Null for anything that {@link #format} did not write: other programs store text in the same places. */
    static @Nullable Progress parse(String text) {
        Matcher fields = FORMAT.matcher(text);
        if (!fields.matches()) {
            return null;
        }
        return new Progress(
                Integer.parseInt(fields.group(1)),
                new RetryState(Integer.parseInt(fields.group(2)), nanos(fields.group(3))),
                nanos(fields.group(4)),
                Instant.ofEpochMilli(Long.parseLong(fields.group(5))));
    }

    private static long nanos(String millis) {
        return TimeUnit.MILLISECONDS.toNanos(Long.parseLong(millis));
    }

    String format() {
        return "reprise/1 " + attempts + " " + state.retries() + " "
                + TimeUnit.NANOSECONDS.toMillis(state.lastWaitNanos()) + " "
                + TimeUnit.NANOSECONDS.toMillis(elapsedNanos) + " " + due.toEpochMilli();
    }

    /** What is left of the wait. It is limited because another machine's clock, or anyone's header, set the time. */
    long nanosUntilDue(Instant now, Duration limit) {
        long left = TimeUnit.NANOSECONDS.convert(Duration.between(now, due));
        return Math.max(0, Math.min(left, Math.min(state.lastWaitNanos(), limit.toNanos())));
    }
}
