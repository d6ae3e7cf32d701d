package io.reprise.server.canary;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.ServiceEntry;
import io.reprise.server.policy.resolve.Resolver;
import io.reprise.server.policy.resolve.Snapshots;
import io.reprise.snapshot.Match;
import io.reprise.snapshot.Route;
import io.reprise.snapshot.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A service's entry as a canary would have it, beside the catalog that the rest go by. */
public final class Candidate {
    private final ServiceEntry stored;
    private final ServiceEntry tried;
    private final Resolver before;
    private final Resolver after;
    private final List<Map<?, Route>> routesBefore;
    private final List<Map<?, Route>> routesAfter;

    public Candidate(Catalog catalog, String service, ServiceEntry entry, Declarations declarations) {
        Catalog changed = catalog.with(new EntryId(Kind.SERVICE, service), entry);
        stored = catalog.service(service);
        tried = entry;
        before = new Resolver(catalog, service, declarations);
        after = new Resolver(changed, service, declarations);
        routesBefore = routes(catalog, service, declarations);
        routesAfter = routes(changed, service, declarations);
    }

    /** All of a snapshot that is particular to the service. */
    private static List<Map<?, Route>> routes(Catalog catalog, String service, Declarations declarations) {
        Snapshot snapshot = Snapshots.pick(
                catalog, service, declarations.layerOf(service), declarations.targetsOf(service), List.of());
        return List.of(snapshot.routes(), snapshot.fallbacks());
    }

    /** Whether both cohorts have the policies that they have in the other, so that what was seen there still holds. */
    public boolean comparesTheSameAs(Candidate other) {
        return routesBefore.equals(other.routesBefore) && routesAfter.equals(other.routesAfter);
    }

    /** Why it cannot be tried on some agents only; null if it can. */
    public @Nullable String problem() {
        if (!stored.seenByCallers().equals(tried.seenByCallers())
                || !stored.allHosts().equals(tried.allHosts())) {
            return "A canary can change only 'defaults' and 'calls'. 'layer', 'hosts', 'external' and 'asTarget' govern"
                    + " other services' agents too: save those first.";
        }
        return routesBefore.equals(routesAfter)
                ? "This changes no policy that the service's agents hold, so there is nothing to try."
                : null;
    }

    /** What calls of an operation are compared as; null if both cohorts make them under the same policy. */
    @Nullable
    Subject subjectOf(String target, String operation) {
        // The cohorts then give the same request different operations.
        if (!matches(stored, target).equals(matches(tried, target))) {
            return new Subject(target, "");
        }
        String named = operation.isEmpty() ? null : operation;
        return before.resolve(target, named)
                        .rule()
                        .equals(after.resolve(target, named).rule())
                ? null
                : new Subject(target, operation);
    }

    /** The targets whose own route is edited to some effect. The canary is not fine until each has been called. */
    List<String> editedTargets() {
        Set<String> targets = new TreeSet<>(stored.allCalls().keySet());
        targets.addAll(tried.allCalls().keySet());
        return targets.stream()
                .filter(target -> !stored.routeTo(target).equals(tried.routeTo(target)))
                .filter(target -> operationsOf(target).anyMatch(operation -> subjectOf(target, operation) != null))
                .toList();
    }

    private Stream<String> operationsOf(String target) {
        return Stream.concat(
                Stream.of(""),
                Stream.of(stored, tried).flatMap(entry -> entry.routeTo(target).allOperations().keySet().stream()));
    }

    private static Map<String, Match> matches(ServiceEntry entry, String target) {
        Map<String, Match> matches = new HashMap<>();
        entry.routeTo(target).allOperations().forEach((name, operation) -> {
            if (operation.match() != null) {
                matches.put(name, operation.match());
            }
        });
        return matches;
    }

    record Subject(String target, String operation) {}
}
