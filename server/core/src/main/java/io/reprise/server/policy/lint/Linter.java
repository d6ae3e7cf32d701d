package io.reprise.server.policy.lint;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.traffic.RouteId;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Lints routes of a catalog, stored or proposed. It resolves only those asked about, and their neighbours. */
public final class Linter {
    private final Catalog catalog;
    private final Declarations declarations;
    private final Observed observed;
    private final Instant now;
    private final Subjects subjects;

    public Linter(Catalog catalog, Declarations declarations, Observed observed, Instant now) {
        this.catalog = catalog;
        this.declarations = declarations;
        this.observed = observed;
        this.now = now;
        subjects = new Subjects(catalog, declarations, observed, now);
    }

    /** The findings on these routes and their operations, the most severe first. */
    public List<Finding> routes(Collection<RouteId> routes) {
        Set<RouteId> asked = new LinkedHashSet<>(routes);
        Causes causes = new Causes();
        RetryChecks retries = new RetryChecks(causes, now);
        WaitChecks waits = new WaitChecks(causes);
        TimeoutChecks timeouts = new TimeoutChecks(causes);
        ClaimChecks claims = new ClaimChecks(causes, catalog);
        CallerChecks callers = new CallerChecks(causes, subjects, observed, asked);
        TrafficChecks traffic = new TrafficChecks(causes, catalog, declarations, observed);
        Advice advice = new Advice(causes, catalog, observed.usage(), now);
        for (RouteId route : asked) {
            for (Subject subject : subjects.of(route)) {
                retries.check(subject);
                waits.check(subject);
                timeouts.check(subject);
                claims.check(subject);
                traffic.check(subject);
                advice.check(subject);
            }
            callers.check(route);
        }
        return causes.findings();
    }

    /** The findings on the routes that a filter keeps, of all that are written, announced or seen. */
    public List<Finding> fleet(Predicate<RouteId> kept) {
        Set<String> callers = new TreeSet<>(catalog.services().keySet());
        callers.addAll(observed.callers());
        return routes(callers.stream()
                .flatMap(caller -> subjects.routesFrom(caller).stream())
                .filter(kept)
                .toList());
    }

    /** Every check, with how a route fares in it. */
    public List<ChecklistItem> checklist(RouteId route) {
        boolean comparable = new CallerChecks(new Causes(), subjects, observed, Set.of(route)).appliesTo(route);
        return new Checklist(route, subjects.of(route), observed.usage(), comparable).items(routes(List.of(route)));
    }
}
