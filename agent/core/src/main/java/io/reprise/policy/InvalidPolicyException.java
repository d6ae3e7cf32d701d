package io.reprise.policy;

import java.time.Duration;

/** A setting is out of range. The server shows {@link #problem()} beside {@link #field()}. */
public final class InvalidPolicyException extends IllegalArgumentException {
    /** Far below the point where nanosecond arithmetic overflows. */
    private static final Duration LONGEST = Duration.ofDays(7);

    private final String field;
    private final String problem;

    InvalidPolicyException(String field, String problem) {
        super(field + ": " + problem);
        this.field = field;
        this.problem = problem;
    }

    /** The dotted path of the setting, such as {@code backoff.base}. */
    public String field() {
        return field;
    }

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
