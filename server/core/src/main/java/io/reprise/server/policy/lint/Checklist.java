package io.reprise.server.policy.lint;

import io.reprise.policy.Jitter;
import io.reprise.policy.Policy;
import io.reprise.server.policy.lint.ChecklistItem.CheckResult;
import io.reprise.server.traffic.RouteId;
import io.reprise.telemetry.Counts;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Says of each check that found nothing whether it passed, or had nothing to go by. */
record Checklist(RouteId route, List<Subject> subjects, Usage usage, boolean hasNeighbourWithTimeout) {
    List<ChecklistItem> items(List<Finding> all) {
        return Arrays.stream(Check.values())
                .map(check -> {
                    List<Finding> own = all.stream()
                            .filter(each -> each.code().check() == check)
                            .toList();
                    CheckResult result = own.isEmpty()
                            ? withoutFindings(check)
                            : CheckResult.valueOf(own.get(0).severity().name());
                    return new ChecklistItem(check, check.title(), result, own);
                })
                .toList();
    }

    private CheckResult withoutFindings(Check check) {
        if (subjects.stream().noneMatch(subject -> applies(check, subject))) {
            return CheckResult.NOT_APPLICABLE;
        }
        return hasData(check) ? CheckResult.PASSED : CheckResult.NO_DATA;
    }

    private boolean applies(Check check, Subject subject) {
        Policy policy = subject.policy();
        return switch (check) {
            case CAP, TELEMETRY, TRAFFIC -> true;
            case TRANSIENT_ONLY, IDEMPOTENCY, RETRIES_PAY -> subject.retriesWhileAwaited();
            case BACKOFF -> WaitChecks.waits(policy);
            case JITTER -> WaitChecks.waits(policy) && policy.backoff().jitter() != Jitter.NONE;
            case TIME_LIMIT -> subject.attemptLimit() != null;
            case FITS_CALLERS -> hasNeighbourWithTimeout;
            case NO_PROXY_RETRIES -> TrafficChecks.enforcesRetries(policy) && subject.awaited();
        };
    }

    private boolean hasData(Check check) {
        Map<String, Counts> seen = usage.operations(route);
        return switch (check) {
            case TRAFFIC ->
                !seen.isEmpty()
                        && subjects.stream()
                                .allMatch(each -> each.operation() == null || seen.containsKey(each.operation()));
            case NO_PROXY_RETRIES -> usage.day().requests(route.target()) > 0;
            case RETRIES_PAY ->
                seen.values().stream().mapToLong(each -> each.reached(1)).sum() >= Advice.ENOUGH_TO_DROP;
            default -> true;
        };
    }
}
