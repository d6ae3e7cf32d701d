package io.reprise.server.lint;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.lint.Finding;
import io.reprise.server.policy.lint.Linter;
import io.reprise.server.policy.lint.Observed;
import io.reprise.server.traffic.RouteId;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Collection;
import java.util.List;

/** Lints a catalog, stored or proposed, against what is known of the fleet. It reads only memory. */
@Singleton
public class Lints {
    private final Declarations declarations;
    private final Clock clock;

    Lints(Declarations declarations, Clock clock) {
        this.declarations = declarations;
        this.clock = clock;
    }

    public List<Finding> ofRoutes(Catalog catalog, Collection<RouteId> routes) {
        return linter(catalog).routes(routes);
    }

    public List<Finding> ofServices(Catalog catalog, Collection<String> callers) {
        return linter(catalog).services(callers);
    }

    Linter linter(Catalog catalog) {
        return new Linter(catalog, declarations, Observed.NOTHING, clock.instant());
    }
}
