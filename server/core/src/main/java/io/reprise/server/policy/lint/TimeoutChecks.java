package io.reprise.server.policy.lint;

import io.reprise.policy.Layer;
import io.reprise.policy.NetworkError;
import io.reprise.policy.Policy;
import io.reprise.server.policy.model.Words;
import io.reprise.server.policy.resolve.Resolution;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A policy's own timeouts. */
final class TimeoutChecks {
    private final Causes causes;

    TimeoutChecks(Causes causes) {
        this.causes = causes;
    }

    /** Statements and consumed messages are limited by their drivers and brokers. */
    private static boolean needsTimeout(Subject subject) {
        return subject.awaited() && subject.layer() != Layer.DATABASE && !subject.isTransactions();
    }

    static boolean retriesTimeouts(Policy policy) {
        return policy.retries() > 0
                && policy.retryOn().lists(NetworkError.TIMEOUT)
                && !policy.neverRetryOn().lists(NetworkError.TIMEOUT);
    }

    void check(Subject subject) {
        Policy policy = subject.policy();
        Duration attempt = policy.attemptTimeout();
        Duration total = policy.totalTimeout();
        if (attempt == null) {
            if (total == null && needsTimeout(subject)) {
                unlimited(subject);
            }
        } else if (total != null && attempt.compareTo(total) > 0) {
            causes.blame(
                    FindingCode.ATTEMPT_OUTLASTS_CALL,
                    later(subject, "totalTimeout"),
                    subject,
                    () -> new Wording(
                            "The attemptTimeout has no effect, because the whole call ends first.",
                            "attemptTimeout is " + Words.show(attempt) + " and totalTimeout is " + Words.show(total)
                                    + ".",
                            "Write an attemptTimeout below the totalTimeout, or none."));
        } else if (retriesTimeouts(policy) && attempt.compareTo(WaitChecks.lastStart(policy)) >= 0) {
            String field = WaitChecks.lastStartField(policy);
            causes.blame(
                    FindingCode.TIMEOUT_NEVER_RETRIED,
                    later(subject, field),
                    subject,
                    () -> new Wording(
                            "An attempt that times out leaves no time for a retry.",
                            "attemptTimeout is " + Words.show(attempt) + " and " + field + " is "
                                    + Words.show(WaitChecks.lastStart(policy)) + ".",
                            "If timeouts should be retried, shorten the attemptTimeout or lengthen the " + field
                                    + "."));
        }
    }

    /** Of two values that clash, the one written nearer the route is what brought the clash about. */
    private static @Nullable String later(Subject subject, String other) {
        Resolution resolution = subject.resolution();
        return resolution
                                .sourceOf(other)
                                .level()
                                .compareTo(resolution.sourceOf("attemptTimeout").level())
                        > 0
                ? subject.written(other, "attemptTimeout")
                : subject.written("attemptTimeout");
    }

    private void unlimited(Subject subject) {
        String lifted = subject.written("attemptTimeout", "totalTimeout");
        causes.blame(
                FindingCode.NO_TIMEOUT,
                lifted,
                subject,
                () -> new Wording(
                        "No policy ends an attempt that hangs; only the client's own timeout or a caller's deadline does.",
                        "Neither attemptTimeout nor totalTimeout is set. The retryWindow stops retries, never an attempt.",
                        lifted == null
                                ? "Write an attemptTimeout on the route, in the service's defaults, or once in a layer's defaults."
                                : "Write a limit in place of none."));
    }
}
