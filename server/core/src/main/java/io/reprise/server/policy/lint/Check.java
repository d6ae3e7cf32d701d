package io.reprise.server.policy.lint;

/** The questions asked of every route, in the order of its checklist. */
public enum Check {
    TRANSIENT_ONLY("Only transient errors are retried"),
    CAP("Retries are few and within the cap"),
    BACKOFF("Retries back off"),
    JITTER("Waits are jittered"),
    IDEMPOTENCY("Only repeatable calls are repeated"),
    TIME_LIMIT("Calls have a time limit"),
    FITS_CALLERS("Timeouts fit the callers'"),
    TELEMETRY("Telemetry is arriving"),
    TRAFFIC("What is written matches traffic"),
    NO_PROXY_RETRIES("No proxy retries as well"),
    RETRIES_PAY("Retries suit the failures seen");

    private final String title;

    Check(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }
}
