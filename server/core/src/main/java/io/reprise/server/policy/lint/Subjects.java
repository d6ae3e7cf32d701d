package io.reprise.server.policy.lint;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.model.RouteEntry;
import io.reprise.server.policy.resolve.Resolution;
import io.reprise.server.policy.resolve.Resolver;
import io.reprise.server.traffic.RouteId;
import io.reprise.snapshot.Operation;
import io.reprise.telemetry.Sample;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Resolves each route once for one run of the linter, and only when it is asked for. */
final class Subjects {
    private final Catalog catalog;
    private final Declarations declarations;
    private final Observed observed;
    private final Instant now;
    private final Map<String, Resolver> resolvers = new HashMap<>();
    private final Map<String, List<RouteId>> byCaller = new HashMap<>();
    private final Map<RouteId, List<Subject>> byRoute = new HashMap<>();

    Subjects(Catalog catalog, Declarations declarations, Observed observed, Instant now) {
        this.catalog = catalog;
        this.declarations = declarations;
        this.observed = observed;
        this.now = now;
    }

    /** The targets of a service's routes, whether written, announced or seen. */
    static Set<String> targetsOf(String caller, Catalog catalog, Declarations declarations, Usage usage) {
        Set<String> targets = new HashSet<>(catalog.service(caller).allCalls().keySet());
        declarations.targetsOf(caller).forEach(each -> targets.add(each.target()));
        targets.addAll(usage.targetsOf(caller));
        targets.remove(Sample.OVERFLOW);
        return targets;
    }

    List<RouteId> routesFrom(String caller) {
        return byCaller.computeIfAbsent(
                caller,
                first -> targetsOf(caller, catalog, declarations, observed.usage()).stream()
                        .sorted()
                        .map(target -> new RouteId(caller, target))
                        .toList());
    }

    /** The route itself, then what is written under it. */
    List<Subject> of(RouteId route) {
        return byRoute.computeIfAbsent(route, first -> {
            RouteEntry entry = catalog.service(route.caller()).routeTo(route.target());
            List<Subject> subjects = new ArrayList<>();
            subjects.add(resolve(route, null));
            entry.allOperations().keySet().forEach(operation -> subjects.add(resolve(route, operation)));
            if (entry.transactions() != null) {
                subjects.add(resolve(route, Operation.TRANSACTIONS));
            }
            return subjects;
        });
    }

    private Subject resolve(RouteId route, @Nullable String operation) {
        Resolution resolution = resolvers
                .computeIfAbsent(route.caller(), caller -> new Resolver(catalog, caller, declarations))
                .resolve(route.target(), operation);
        return new Subject(route, operation, resolution, resolution.rule().at(now));
    }
}
