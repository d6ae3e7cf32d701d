package io.reprise.server.policy.lint;

/** The kinds of finding. Scripts rely on these names. */
public enum FindingCode {
    PERMANENT_ERROR(Check.TRANSIENT_ONLY, Severity.WARNING),
    MANY_RETRIES(Check.CAP, Severity.WARNING),
    STATEMENTS_RETRIED(Check.CAP, Severity.WARNING),
    WAIVED(Check.CAP, Severity.NOTE),
    RETRIES_LOWERED(Check.CAP, Severity.NOTE),
    NO_BACKOFF(Check.BACKOFF, Severity.WARNING),
    RETRY_NEVER_STARTS(Check.BACKOFF, Severity.WARNING),
    FLAT_BACKOFF(Check.BACKOFF, Severity.NOTE),
    NO_JITTER(Check.JITTER, Severity.WARNING),
    SAFE_WRITE(Check.IDEMPOTENCY, Severity.WARNING),
    SAFE_UNCONFIRMED(Check.IDEMPOTENCY, Severity.NOTE),
    KEYED_UNCONFIRMED(Check.IDEMPOTENCY, Severity.NOTE),
    LONG_WAITS(Check.TIME_LIMIT, Severity.WARNING),
    ATTEMPT_OUTLASTS_CALL(Check.TIME_LIMIT, Severity.WARNING),
    TIMEOUT_NEVER_RETRIED(Check.TIME_LIMIT, Severity.NOTE),
    NO_TIMEOUT(Check.TIME_LIMIT, Severity.NOTE),
    OUTLASTS_CALLER(Check.FITS_CALLERS, Severity.WARNING),
    RETRIES_OUTLAST_CALLER(Check.FITS_CALLERS, Severity.NOTE),
    TELEMETRY_STOPPED(Check.TELEMETRY, Severity.WARNING),
    NO_TELEMETRY(Check.TELEMETRY, Severity.NOTE),
    MISNAMED(Check.TRAFFIC, Severity.WARNING),
    UNUSED_ROUTE(Check.TRAFFIC, Severity.NOTE),
    UNUSED_OPERATION(Check.TRAFFIC, Severity.NOTE),
    PROXY_RETRIES(Check.NO_PROXY_RETRIES, Severity.WARNING),
    FEWER_RETRIES(Check.RETRIES_PAY, Severity.ADVICE),
    MORE_RETRIES(Check.RETRIES_PAY, Severity.ADVICE),
    UNRETRIED_CAUSE(Check.RETRIES_PAY, Severity.ADVICE),
    UNRETRIED_WRITES(Check.RETRIES_PAY, Severity.ADVICE);

    private final Check check;
    private final Severity severity;

    FindingCode(Check check, Severity severity) {
        this.check = check;
        this.severity = severity;
    }

    Check check() {
        return check;
    }

    Severity severity() {
        return severity;
    }
}
