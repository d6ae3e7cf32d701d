package io.reprise.telemetry;

/**
 * What is counted for each route and operation. Calls and attempts are counted when they end. Stored history goes by
 * position, so add new ones last.
 */
public enum Counter {
    CALLS,
    ATTEMPTS,
    /** Attempts after a call's first. */
    RETRIES,
    /** Calls that a retry made succeed. */
    RESCUED,
    /** Failed calls that a fallback answered. They keep their ending. */
    FALLBACKS,
    /** Attempts that failed in a way worth retrying, and that speak of the target itself. */
    FAULTS,
    /** The {@link #FAULTS} that were retries. */
    RETRY_FAULTS,
    /** The {@link #FAULTS} that timed out. */
    TIMEOUTS,
    /** The {@link #FAULTS} that never reached the target. */
    UNREACHED,
    /** Failed attempts that say nothing of the target: marked spent, cancelled, or cut by the caller's deadline. */
    EXCUSED,
    /** Attempts that were timed. On a busy route that is only a sample. */
    TIMED,
    /** The total duration of the {@link #TIMED} attempts. */
    TIMED_MICROS,
    /** Messages given up on: moved to the dead letters, or taken by the last resort. They keep their ending. */
    DEAD_LETTERS,
    /** The total duration of the calls in {@link Histogram#LATENCY}. */
    RETRIED_MILLIS
}
