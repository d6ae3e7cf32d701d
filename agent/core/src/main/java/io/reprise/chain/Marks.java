package io.reprise.chain;

import io.reprise.time.Timekeeper;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The chain's headers, and how a request's are read. A malformed value is ignored. */
public final class Marks {
    /** On a request: it is a retry, or made on behalf of one, so nothing made for it retries again. */
    public static final String RETRY = "Reprise-Retry";

    /** On a request: the milliseconds its caller will wait. */
    public static final String TIMEOUT_MS = "Reprise-Timeout-Ms";

    /** On a failed response: pass it on without retrying. */
    public static final String SPENT = "Reprise-Spent";

    /** The value of {@link #RETRY} and {@link #SPENT}. */
    public static final String SET = "1";

    private static final Pattern NUMBER = Pattern.compile("\\d{1,12}");
    private static final Pattern GRPC_TIMEOUT = Pattern.compile("(\\d{1,8})([HMSmun])");

    /** Longer deadlines are as good as none, and would overflow. */
    private static final long LONGEST_NANOS = TimeUnit.DAYS.toNanos(365);

    private Marks() {}

    /** Whether a header is one of the three marks. */
    public static boolean isMark(String header) {
        return RETRY.equalsIgnoreCase(header) || TIMEOUT_MS.equalsIgnoreCase(header) || SPENT.equalsIgnoreCase(header);
    }

    static boolean isRetry(Function<String, @Nullable String> header) {
        return number(header.apply(RETRY)) > 0;
    }

    /** @param marked whether an agent marked the request, and so may have written gRPC's count itself */
    static boolean isProxyRetry(Function<String, @Nullable String> header, boolean marked) {
        return number(header.apply("x-envoy-attempt-count")) > 1
                || (!marked && number(header.apply("grpc-previous-rpc-attempts")) > 0)
                || "true".equals(header.apply("x-envoy-is-timeout-retry"));
    }

    static long nanosLeft(Function<String, @Nullable String> header) {
        long left = grpcTimeout(header.apply("grpc-timeout"));
        long ours = number(header.apply(TIMEOUT_MS));
        if (ours >= 0) {
            left = Math.min(left, TimeUnit.MILLISECONDS.toNanos(ours));
        }
        // To Envoy, 0 means no timeout.
        long envoys = number(header.apply("x-envoy-expected-rq-timeout-ms"));
        if (envoys > 0) {
            left = Math.min(left, TimeUnit.MILLISECONDS.toNanos(envoys));
        }
        return left > LONGEST_NANOS ? Timekeeper.NEVER : left;
    }

    private static long grpcTimeout(@Nullable String value) {
        Matcher timeout = value == null ? null : GRPC_TIMEOUT.matcher(value.strip());
        if (timeout == null || !timeout.matches()) {
            return Timekeeper.NEVER;
        }
        TimeUnit unit = switch (timeout.group(2)) {
            case "H" -> TimeUnit.HOURS;
            case "M" -> TimeUnit.MINUTES;
            case "S" -> TimeUnit.SECONDS;
            case "m" -> TimeUnit.MILLISECONDS;
            case "u" -> TimeUnit.MICROSECONDS;
            default -> TimeUnit.NANOSECONDS;
        };
        return unit.toNanos(Long.parseLong(timeout.group(1)));
    }

    /** A header's whole number, or -1. */
    static long number(@Nullable String value) {
        return value != null && NUMBER.matcher(value.strip()).matches() ? Long.parseLong(value.strip()) : -1;
    }
}
