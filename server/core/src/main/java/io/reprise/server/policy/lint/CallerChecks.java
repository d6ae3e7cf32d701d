package io.reprise.server.policy.lint;

import io.reprise.policy.Policy;
import io.reprise.server.policy.model.Words;
import io.reprise.server.policy.resolve.Waits;
import io.reprise.server.traffic.RouteId;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Whether a service's calls fit the time that its own callers give it. It is found from either of the two routes. */
final class CallerChecks {
    private final Causes causes;
    private final Subjects subjects;
    private final Observed observed;
    private final Set<RouteId> asked;
    private final Map<String, Set<String>> askedCallers = new HashMap<>();
    private final Map<String, Optional<Patience>> leastPatient = new HashMap<>();

    CallerChecks(Causes causes, Subjects subjects, Observed observed, Set<RouteId> asked) {
        this.causes = causes;
        this.subjects = subjects;
        this.observed = observed;
        this.asked = asked;
        asked.forEach(route -> askedCallers
                .computeIfAbsent(route.target(), first -> new HashSet<>())
                .add(route.caller()));
    }

    void check(RouteId route) {
        leastPatient(route.caller()).ifPresent(patience -> check(route, patience));
        patience(route).ifPresent(patience -> {
            for (RouteId below : subjects.routesFrom(route.target())) {
                if (!asked.contains(below)) {
                    check(below, patience);
                }
            }
        });
    }

    /** Whether there is anything to compare. */
    boolean appliesTo(RouteId route) {
        return leastPatient(route.caller()).isPresent()
                || (patience(route).isPresent()
                        && !subjects.routesFrom(route.target()).isEmpty());
    }

    private Optional<Patience> leastPatient(String service) {
        return leastPatient.computeIfAbsent(
                service,
                first -> Stream.concat(
                                observed.callersOf(service).stream(),
                                askedCallers.getOrDefault(service, Set.of()).stream())
                        .distinct()
                        .sorted()
                        .map(caller -> new RouteId(caller, service))
                        // The change being linted may have removed it.
                        .filter(route -> subjects.routesFrom(route.caller()).contains(route))
                        .flatMap(route -> patience(route).stream())
                        .min(Comparator.comparing(Patience::limit)));
    }

    /** Nothing says which operation leads to which call, so a route is as patient as its most patient one. */
    private Optional<Patience> patience(RouteId route) {
        Duration longest = Duration.ZERO;
        for (Subject subject : subjects.of(route)) {
            Duration limit = subject.attemptLimit();
            if (limit == null || !subject.awaited()) {
                return Optional.empty();
            }
            longest = limit.compareTo(longest) > 0 ? limit : longest;
        }
        return Optional.of(new Patience(route, longest));
    }

    private void check(RouteId route, Patience patience) {
        for (Subject subject : subjects.of(route)) {
            if (subject.awaited() && !route.equals(patience.route())) {
                check(subject, patience);
            }
        }
    }

    private void check(Subject subject, Patience patience) {
        Policy policy = subject.policy();
        Duration limit = subject.attemptLimit();
        if (limit != null && limit.compareTo(patience.limit()) > 0) {
            String field = subject.attemptLimitField();
            causes.blame(
                    FindingCode.OUTLASTS_CALLER,
                    subject.cause(field),
                    subject,
                    () -> new Wording(
                            "A timeout is longer than the service's own caller waits, so the caller gives up first.",
                            patience.describe() + ", and the " + field + " of " + subject.name() + " is "
                                    + Words.show(limit) + ".",
                            "Write a timeout below " + Words.show(patience.limit()) + ", or give " + patience.route()
                                    + " longer."));
            return;
        }
        Duration attempt = policy.attemptTimeout();
        Duration timedOut = attempt != null && TimeoutChecks.retriesTimeouts(policy) ? attempt : Duration.ZERO;
        Duration total = policy.totalTimeout();
        Duration lastRetry =
                Waits.SHORTEST.before(policy, policy.retries()).plus(timedOut.multipliedBy(policy.retries()));
        Duration end = lastRetry.plus(timedOut);
        if (end.compareTo(patience.limit()) > 0
                && WaitChecks.lastStart(policy).plus(timedOut).compareTo(patience.limit()) > 0
                && (total == null || total.compareTo(patience.limit()) > 0)) {
            String cause = timedOut.isZero() ? WaitChecks.lengthCause(subject) : subject.cause("attemptTimeout");
            causes.blame(
                    FindingCode.RETRIES_OUTLAST_CALLER,
                    cause,
                    subject,
                    () -> new Wording(
                            "The service's own caller gives up before the retries are done.",
                            patience.describe() + ", and the " + (policy.retries() + 1) + " attempts of "
                                    + subject.name()
                                    + (timedOut.isZero() ? " are spread over at least " : " need ") + Words.show(end)
                                    + (timedOut.isZero() ? "." : " if each times out."),
                            "Write a totalTimeout below " + Words.show(patience.limit())
                                    + ", with attempts and waits that fit in it."));
        }
    }

    private record Patience(RouteId route, Duration limit) {
        String describe() {
            return route.caller() + " gives " + route.target() + " " + Words.show(limit);
        }
    }
}
