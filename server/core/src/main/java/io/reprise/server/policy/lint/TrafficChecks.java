package io.reprise.server.policy.lint;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Mode;
import io.reprise.policy.Policy;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.Hints;
import io.reprise.server.policy.model.OperationEntry;
import io.reprise.server.policy.model.RouteEntry;
import io.reprise.server.traffic.RouteId;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import io.reprise.telemetry.Sample;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** What is written against what agents report. Silence counts only where an agent was there to hear otherwise. */
final class TrafficChecks {
    private static final int ENOUGH_CALLS = 100;
    private static final int SHORTEST_TO_COMPARE = 5;

    private final Causes causes;
    private final Catalog catalog;
    private final Declarations declarations;
    private final Observed observed;
    private final Usage usage;

    TrafficChecks(Causes causes, Catalog catalog, Declarations declarations, Observed observed) {
        this.causes = causes;
        this.catalog = catalog;
        this.declarations = declarations;
        this.observed = observed;
        this.usage = observed.usage();
    }

    void check(Subject subject) {
        RouteId route = subject.route();
        Map<String, Counts> seen = usage.operations(route);
        String operation = subject.operation();
        if (operation == null) {
            telemetry(subject);
            if (seen.isEmpty() && catalog.service(route.caller()).allCalls().containsKey(route.target())) {
                idleRoute(subject);
            }
        } else if (!seen.isEmpty() && !seen.containsKey(operation) && !seen.containsKey(Sample.OVERFLOW)) {
            idleOperation(subject, operation, seen);
        }
        proxy(subject);
    }

    private void telemetry(Subject subject) {
        String caller = subject.route().caller();
        if (observed.isConnected(caller)) {
            return;
        }
        Duration heard = usage.heard(caller);
        if (heard.isZero()) {
            causes.report(
                    FindingCode.NO_TELEMETRY,
                    "",
                    subject,
                    () -> new Wording(
                            "No agent reports on these calls, so nothing shows that their policy is enforced.",
                            "No agent of " + caller + " has been in touch " + Figures.THIS_WEEK + ".",
                            "Start the service with the agent, under the same service name."));
        } else {
            causes.report(
                    FindingCode.TELEMETRY_STOPPED,
                    caller,
                    subject,
                    () -> new Wording(
                            "No agent of " + caller
                                    + " is connected, so changes, pauses and the brake do not reach it.",
                            "Its agents were in touch for " + Figures.span(heard) + " " + Figures.THIS_WEEK + ".",
                            "If it should be running, check its REPRISE_URL, its REPRISE_TOKEN and its log."));
        }
    }

    private void idleRoute(Subject subject) {
        RouteId route = subject.route();
        String caller = route.caller();
        Set<String> called = usage.targetsOf(caller);
        if (called.isEmpty() || called.contains(Sample.OVERFLOW)) {
            return;
        }
        Optional<String> other = otherName(route, called);
        if (other.isPresent()) {
            String name = other.get();
            long calls = Usage.calls(usage.operations(new RouteId(caller, name)).values());
            misnamed(
                    subject,
                    name,
                    calls,
                    isHostOf(name, route.target())
                            ? "If they are the same, add " + name + " to services." + route.target() + ".hosts."
                            : "If they are the same, rename the route.");
        } else if (usage.watched(route) != null
                && usage.heard(caller).compareTo(Usage.SETTLED) >= 0
                && usage.callsFrom(caller) >= ENOUGH_CALLS) {
            causes.blame(
                    FindingCode.UNUSED_ROUTE,
                    subject.path(),
                    subject,
                    () -> new Wording(
                            "No call has taken this route.",
                            "Agents of " + caller + " were in touch for " + Figures.span(usage.heard(caller)) + " "
                                    + Figures.THIS_WEEK + ", and reported " + Figures.count(usage.callsFrom(caller))
                                    + " calls to other targets.",
                            "Check the target's name and hosts against the code, or remove the route."));
        }
    }

    /** A target with no route written that the code may mean by this one. */
    private Optional<String> otherName(RouteId route, Set<String> called) {
        String target = route.target();
        Map<String, RouteEntry> written = catalog.service(route.caller()).allCalls();
        if (declarations.targetsOf(route.caller()).stream()
                .anyMatch(each -> each.target().equals(target))) {
            return Optional.empty();
        }
        List<String> unwritten = called.stream()
                .filter(name ->
                        !written.containsKey(name) && catalog.directory().ownerOf(name) == null)
                .sorted()
                .toList();
        boolean known =
                catalog.services().containsKey(target) || observed.callers().contains(target);
        return unwritten.stream()
                .filter(name -> isHostOf(name, target))
                .findFirst()
                .or(() -> known ? Optional.empty() : misspelling(target, unwritten));
    }

    private static boolean isHostOf(String host, String service) {
        return host.startsWith(service + ".") || host.startsWith(service + ":");
    }

    /** Short names, and those that differ in a number, are alike without being mistakes. */
    private static Optional<String> misspelling(String written, List<String> seen) {

        return Hints.nearest(written, seen)
                .filter(name -> written.length() >= SHORTEST_TO_COMPARE
                        && !name.replaceAll("\\d", "").equals(written.replaceAll("\\d", "")));
    }

    private void idleOperation(Subject subject, String operation, Map<String, Counts> seen) {
        RouteId route = subject.route();
        Map<String, OperationEntry> written =
                catalog.service(route.caller()).routeTo(route.target()).allOperations();
        OperationEntry entry = written.get(operation);
        if (entry == null) {
            return;
        }
        Optional<String> other = entry.match() != null
                ? Optional.empty()
                : misspelling(
                        operation,
                        seen.keySet().stream()
                                .filter(name -> !written.containsKey(name))
                                .sorted()
                                .toList());
        Usage.Watched watched = usage.watched(route);
        OperationEntry earlier =
                watched == null ? null : watched.entry().allOperations().get(operation);
        if (other.isPresent()) {
            long calls = requireNonNull(seen.get(other.get())).get(Counter.CALLS);
            misnamed(subject, other.get(), calls, "If they are the same, rename the operation.");
        } else if (watched != null
                && earlier != null
                && Objects.equals(earlier.match(), entry.match())
                && watched.calls() >= ENOUGH_CALLS) {
            causes.blame(
                    FindingCode.UNUSED_OPERATION,
                    subject.path(),
                    subject,
                    () -> new Wording(
                            "No call has matched this operation.",
                            "It had none " + Figures.THIS_WEEK + ", and the route has had at least "
                                    + Figures.count(watched.calls()) + " calls since it was written.",
                            entry.match() == null
                                    ? "Check the name against the code, give it a match, or remove it."
                                    : "Check the match against the requests' method and whole path, or remove it."));
        }
    }

    private void misnamed(Subject subject, String seen, long calls, String fix) {
        String written = requireNonNullElse(subject.operation(), subject.route().target());
        causes.blame(
                FindingCode.MISNAMED,
                subject.path(),
                subject,
                () -> new Wording(
                        "Calls use a name like this one, and so do not get what is written here.",
                        seen + " had " + Figures.count(calls) + " calls " + Figures.THIS_WEEK + ", and " + written
                                + " had none.",
                        fix));
    }

    static boolean enforcesRetries(Policy policy) {
        return policy.retries() > 0 && policy.mode() == Mode.ENFORCE;
    }

    private void proxy(Subject subject) {
        String target = subject.route().target();
        long retried = usage.day().proxyRetries(target);
        if (retried > 0 && enforcesRetries(subject.policy())) {
            causes.report(
                    FindingCode.PROXY_RETRIES,
                    target,
                    subject,
                    () -> new Wording(
                            "A proxy, or a gRPC client's own policy, also retries calls to " + target
                                    + ". On a route that has both, the two multiply.",
                            "By their headers, " + Figures.count(retried) + " of the "
                                    + Figures.count(usage.day().requests(target)) + " requests that " + target
                                    + " received in the last day were such retries.",
                            "Turn those retries off for callers that have an agent. The Istio export does so."));
        }
    }
}
