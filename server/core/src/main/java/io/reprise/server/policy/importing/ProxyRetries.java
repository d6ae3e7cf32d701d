package io.reprise.server.policy.importing;

import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Conditions;
import io.reprise.policy.Jitter;
import io.reprise.server.policy.model.Words;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What Envoy retries and how it waits, whether it is set up directly or by Istio. */
final class ProxyRetries {
    static final String UNSAFE_METHODS =
            "The proxy repeats any request. Reprise repeats a POST or PATCH, or at a gateway anything but GET, HEAD and"
                    + " OPTIONS, only if it was never sent, unless its route is marked idempotency: safe or keyed.";

    static final String LISTED_STATUSES = "retriable-status-codes";

    private static final Duration BASE = Duration.ofMillis(25);
    private static final int MAX_IN_BASES = 10;

    /** Envoy counts every way of getting no answer under each of the first three. */
    private static final Map<String, String> CONDITIONS = Map.of(
            "5xx", "5xx connect dns reset timeout",
            "gateway-error", "502 503 504 connect dns reset timeout",
            "reset", "connect dns reset timeout",
            "connect-failure", "connect dns",
            "retriable-4xx", "409",
            "cancelled", "CANCELLED",
            "deadline-exceeded", "DEADLINE_EXCEEDED",
            "internal", "INTERNAL",
            "resource-exhausted", "RESOURCE_EXHAUSTED",
            "unavailable", "UNAVAILABLE");

    private static final Set<String> WITHOUT_COUNTERPART = Set.of(
            "refused-stream",
            "reset-before-request",
            "envoy-ratelimited",
            "retriable-headers",
            "http3-post-connect-failure");

    private ProxyRetries() {}

    /** Gives a rule its retries, or none if Envoy knows none of the conditions. */
    static void read(SourceRule rule, int retries, List<String> conditions, List<String> statuses) {
        Set<String> retryOn = new LinkedHashSet<>();
        Set<String> lost = new LinkedHashSet<>();
        for (String condition : conditions) {
            String meaning = CONDITIONS.get(condition);
            if (meaning != null) {
                retryOn.addAll(List.of(meaning.split(" ")));
            } else if (WITHOUT_COUNTERPART.contains(condition)) {
                lost.add(condition);
            } else if (!condition.equals(LISTED_STATUSES)) {
                rule.note("Envoy does not know the condition '" + condition + "', and ignores it.");
            }
        }
        if (conditions.contains(LISTED_STATUSES)) {
            statuses.forEach(
                    status -> (status.matches("[45]\\d\\d") && retryOn.size() < 150 ? retryOn : lost).add(status));
        } else if (!statuses.isEmpty()) {
            rule.note("Envoy ignores the statuses " + Source.list(statuses) + ", since retry_on lacks "
                    + LISTED_STATUSES + ".");
        }
        if (retryOn.isEmpty() && lost.isEmpty()) {
            rule.note(
                    "It names no condition that Envoy retries, so nothing is retried unless a request's headers ask.");
            return;
        }
        rule.retries = retries;
        if (retries == 0) {
            return;
        }
        rule.retryOn = Conditions.parse("retryOn", retryOn);
        if (!lost.isEmpty()) {
            rule.note("Not carried over, since retryOn has no such condition: " + Source.list(lost) + ".");
        }
        if (rule.retryOn.listsStatus("500")) {
            rule.note("It keeps retrying 500s, which Reprise leaves out by default since they are seldom transient.");
        }
    }

    /** Envoy draws the wait before retry n from 0 to (2^n - 1) times the base; doubling with full jitter is close. */
    static SourceRule.Waits waits(@Nullable Duration base, @Nullable Duration max) {
        Duration first = requireNonNullElse(base, BASE);
        return new SourceRule.Waits(
                first, 2.0, requireNonNullElse(max, first.multipliedBy(MAX_IN_BASES)), Jitter.FULL, 0);
    }

    /** Call it once the rule has its total timeout. */
    static void limitAttempts(SourceRule rule, @Nullable Duration perTry) {
        if (perTry != null && rule.totalTimeout != null && perTry.compareTo(rule.totalTimeout) >= 0) {
            rule.note("Envoy ignores its per-try timeout of " + Words.show(perTry)
                    + ", which is not below the route's timeout.");
        } else {
            rule.attemptTimeout = perTry;
        }
    }
}
