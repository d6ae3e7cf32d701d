package io.reprise.chain;

import io.reprise.decision.Failure;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a response's headers say about retrying it.
 *
 * @param spent it carries {@link Marks#SPENT}
 * @param stop it carries another system's way of saying "do not retry"
 * @param retryAfter zero if it asks for no wait
 */
public record Hints(boolean spent, boolean stop, Duration retryAfter) {
    public static final Hints NONE = new Hints(false, false, Duration.ZERO);

    /** A target outside the fleet is believed in no marks, though its own stop hints still count. */
    public static Hints read(Function<String, @Nullable String> header, boolean believeMarks, Instant now) {
        String pushback = header.apply("grpc-retry-pushback-ms");
        long pushbackMillis = Marks.number(pushback);
        boolean stop = (pushback != null && pushbackMillis < 0)
                || header.apply("finagle-http-nonretryable-nack") != null
                || header.apply("x-envoy-overloaded") != null
                || "do-not-retry".equalsIgnoreCase(header.apply("Qos-Retry-Hint"))
                || "false".equalsIgnoreCase(header.apply("Stripe-Should-Retry"));
        return new Hints(
                believeMarks && Marks.number(header.apply(Marks.SPENT)) > 0,
                stop,
                pushbackMillis >= 0 ? Duration.ofMillis(pushbackMillis) : retryAfter(header, now));
    }

    private static Duration retryAfter(Function<String, @Nullable String> header, Instant now) {
        String value = header.apply("Retry-After");
        if (value == null) {
            return Duration.ZERO;
        }
        if (value.strip().matches("\\d+(\\.\\d+)?")) {
            // The cast saturates, so an absurd number asks for a very long wait rather than for none.
            return Duration.ofMillis((long) (Double.parseDouble(value) * 1000));
        }
        Instant until = date(value);
        if (until == null) {
            return Duration.ZERO;
        }
        // Measured from the response's own Date where it has one, as the two clocks may differ.
        Instant sent = date(header.apply("Date"));
        Duration wait = Duration.between(sent == null ? now : sent, until);
        return wait.isNegative() ? Duration.ZERO : wait;
    }

    private static @Nullable Instant date(@Nullable String value) {
        try {
            return value == null
                    ? null
                    : ZonedDateTime.parse(value.strip(), DateTimeFormatter.RFC_1123_DATE_TIME)
                            .toInstant();
        } catch (DateTimeParseException malformed) {
            return null;
        }
    }

    public Failure addTo(Failure failure) {
        if (spent) {
            failure.spent();
        }
        if (stop) {
            failure.toldToStop();
        }
        return retryAfter.isZero() ? failure : failure.retryAfter(retryAfter);
    }
}
