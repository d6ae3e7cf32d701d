package io.reprise.policy;

import java.time.Duration;

/** A setting is out of range. The message begins with its dotted path, such as {@code backoff.base}. */
public final class InvalidPolicyException extends IllegalArgumentException {
    /** Far below the point where nanosecond arithmetic overflows. */
    private static final Duration LONGEST = Duration.ofDays(7);

    private final String problem;

    InvalidPolicyException(String field, String problem) {
        super(field + ": " + problem);
        this.problem = problem;
    }

    /** The message without the path, for the server to show beside the setting. */
    public String problem() {
        return problem;
    }

    static void require(boolean holds, String field, String problem) {
        if (!holds) {
            throw new InvalidPolicyException(field, problem);
        }
    }

    static void requireWait(Duration value, String field) {
        require(!value.isNegative() && value.compareTo(LONGEST) <= 0, field, "must be between 0 and 7 days");
    }

    static void requireLimit(Duration value, String field) {
        require(
                value.compareTo(Duration.ofMillis(1)) >= 0 && value.compareTo(LONGEST) <= 0,
                field,
                "must be between 1ms and 7 days");
    }
}
