package io.reprise.server.policy.exporting;

import io.reprise.policy.Backoff;
import io.reprise.policy.Policy;
import io.reprise.snapshot.Rule;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * How often, and on what, a system with no agent may repeat some calls.
 *
 * @param conditions that system's own names for the failures
 */
record Repeats(int retries, List<String> conditions) {
    static final Repeats NEVER = new Repeats(0, List.of());

    /** The retries that start within a policy's window even when it draws its shortest waits. */
    static Repeats of(Policy policy, List<String> conditions) {
        int retries = 0;
        long waited = 0;
        while (retries < policy.retries()) {
            waited += policy.backoff().waitNanos(retries + 1, 0, () -> 0L);
            if (waited >= policy.retryWindow().toNanos()) {
                break;
            }
            retries++;
        }
        return new Repeats(retries, conditions);
    }

    boolean any() {
        return retries > 0 && !conditions.isEmpty();
    }

    /** What both allow. */
    Repeats within(Repeats other) {
        return new Repeats(
                Math.min(retries, other.retries),
                conditions.stream().filter(other.conditions::contains).toList());
    }

    static boolean retried(Policy policy, String status) {
        return policy.retryOn().listsStatus(status) && !policy.neverRetryOn().listsStatus(status);
    }

    /** A duration as Protocol Buffers write it, at least a millisecond. */
    static String seconds(Duration duration) {
        return BigDecimal.valueOf(Math.max(1, duration.toMillis()), 3)
                        .stripTrailingZeros()
                        .toPlainString() + "s";
    }

    /** The first wait of a backoff, before jitter. */
    static Duration firstWait(Backoff backoff) {
        return backoff.schedule().isEmpty()
                ? backoff.base()
                : backoff.schedule().get(0);
    }

    /** Notes what neither gRPC nor Istio can say of a rule whose retries are exported. */
    static void noteLosses(String name, Rule rule, Set<String> notes) {
        Policy policy = rule.policy();
        if (!rule.waived().isEmpty()) {
            notes.add(name + ": its waiver is left out, since the file would outlive it.");
        }
        if (policy.breaker() != null) {
            notes.add(name + ": its breaker cannot be expressed.");
        }
        if (!policy.backoff().schedule().isEmpty() || policy.backoff().immediateFirst()) {
            notes.add(name + ": its schedule or immediateFirst cannot be expressed, so the waits differ.");
        }
        if (of(policy, List.of()).retries() < policy.retries()) {
            notes.add(name + ": only the retries whose waits fit its retryWindow are exported.");
        }
        notes.add("Without an agent there is no retryWindow, brake, pause, chain mark or telemetry, and exceptions in"
                + " retryOn and neverRetryOn mean nothing. Export again when the policies change.");
    }
}
