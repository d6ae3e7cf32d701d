package io.reprise.server.alert;

import io.reprise.decision.Reason;
import io.reprise.server.policy.model.RuleKind;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What each kind of rule counts in a route's traffic: hits, out of a total. */
final class Measures {
    private static final Set<String> GRPC_CLIENT_ERRORS =
            Set.of("NOT_FOUND", "ALREADY_EXISTS", "INVALID_ARGUMENT", "FAILED_PRECONDITION", "OUT_OF_RANGE");

    /** Lost credentials and overload are outages, whatever their status. */
    private static final Set<String> TROUBLE_AMONG_4XX = Set.of("401", "403", "408", "429");

    private Measures() {}

    static long total(RuleKind kind, Counts counts) {
        return counts.get(kind == RuleKind.FREQUENT_CAUSE ? Counter.ATTEMPTS : Counter.CALLS);
    }

    static long hits(RuleKind kind, Counts counts) {
        return switch (kind) {
            case RETRY_SPIKE -> counts.retriesWanted();
            case FAILURE_RATE -> {
                long notRetried = counts.ended(Reason.NOT_RETRYABLE);
                long answered = notRetried == 0 ? 0 : Math.min(notRetried, attempts(counts, true));
                yield counts.failedCalls() - counts.ended(Reason.CANCELLED) - answered;
            }
            case FREQUENT_CAUSE -> attempts(counts, false);
            case BREAKER_OPEN -> counts.ended(Reason.BREAKER);
            case DEAD_LETTERS -> counts.get(Counter.DEAD_LETTERS);
            case BRAKE_ON, SERVICE_SILENT, AGENTS_BEHIND, WAIVER_EXPIRING ->
                throw new IllegalArgumentException(kind + " is not judged on traffic");
        };
    }

    /** Failed attempts by cause: those named, or with none named all but client errors. */
    static Map<String, Long> causes(List<String> named, Counts counts) {
        if (counts.causes().isEmpty()) {
            return Map.of();
        }
        Map<String, Long> chosen = new HashMap<>(counts.causes());
        chosen.keySet()
                .removeIf(cause ->
                        named.isEmpty() ? isClientError(cause) : named.stream().noneMatch(name -> means(name, cause)));
        return Map.copyOf(chosen);
    }

    static long sum(Map<String, Long> causes) {
        long sum = 0;
        for (long attempts : causes.values()) {
            sum += attempts;
        }
        return sum;
    }

    private static long attempts(Counts counts, boolean clientErrors) {
        long sum = 0;
        for (Map.Entry<String, Long> cause : counts.causes().entrySet()) {
            sum += isClientError(cause.getKey()) == clientErrors ? cause.getValue() : 0;
        }
        return sum;
    }

    /** An answer such as 404, which a healthy target gives. */
    private static boolean isClientError(String cause) {
        return cause.length() == 3
                ? cause.charAt(0) == '4' && !TROUBLE_AMONG_4XX.contains(cause)
                : GRPC_CLIENT_ERRORS.contains(cause);
    }

    private static boolean means(String written, String cause) {
        String name = written.toLowerCase(Locale.ROOT);
        String seen = cause.toLowerCase(Locale.ROOT);
        return Scope.matches(name, seen)
                || seen.endsWith("." + name)
                || seen.endsWith("$" + name)
                || (seen.length() == 3 && name.equals(seen.charAt(0) + "xx"));
    }
}
