package io.reprise.server.lint;

import io.quarkus.runtime.StartupEvent;
import io.reprise.server.agents.Discovery;
import io.reprise.server.agents.Fleet;
import io.reprise.server.history.History;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.policies.Policies;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.lint.Finding;
import io.reprise.server.policy.lint.Linter;
import io.reprise.server.policy.lint.Observed;
import io.reprise.server.policy.lint.Usage;
import io.reprise.server.policy.plan.RouteLint;
import io.reprise.server.traffic.RouteId;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lints a catalog, stored or proposed, against what a background thread has gathered about the fleet. */
@Singleton
class Lints implements RouteLint {
    private final Policies policies;
    private final Discovery discovery;
    private final Fleet fleet;
    private final History history;
    private final Clock clock;
    private volatile Observed observed = Observed.NOTHING;
    private @Nullable Standing standing;
    private volatile Usage usage = Usage.NONE;

    /** In a small fleet both are due at every turn. */
    private final Pace readings = new Pace(50, System::nanoTime);

    private final Pace listings = new Pace(20, System::nanoTime);

    Lints(Policies policies, Discovery discovery, Fleet fleet, History history, Clock clock) {
        this.policies = policies;
        this.discovery = discovery;
        this.fleet = fleet;
        this.history = history;
        this.clock = clock;
    }

    void start(@Observes StartupEvent start, Loops loops) {
        index();
        loops.every(Duration.ofSeconds(2), Loop.LINT, "Gathering evidence for lint", this::gather);
    }

    private void gather() {
        if (readings.isDue()) {
            readHistory();
        }
        index();
    }

    void readHistory() {
        usage = readings.run(() -> Usage.gather(history, policies.catalog(), clock.instant()));
    }

    private void index() {
        observed = new Observed(usage, policies.catalog(), discovery, discovery.services(), fleet::isConnected);
    }

    @Override
    public List<Finding> ofRoutes(Catalog catalog, Collection<RouteId> routes) {
        return linter(catalog).routes(routes);
    }

    /** The whole fleet's findings. Readers share them until a save, or until new evidence is worth another pass. */
    synchronized List<Finding> ofFleet(Catalog catalog) {
        Observed latest = observed;
        if (standing == null
                || !standing.catalog().equals(catalog)
                || (!standing.observed().equals(latest) && listings.isDue())) {
            standing = new Standing(
                    catalog, latest, listings.run(() -> linter(catalog).fleet(route -> true)));
        }
        return standing.findings();
    }

    boolean hasSeen(String service) {
        return observed.knows(service);
    }

    Linter linter(Catalog catalog) {
        return new Linter(catalog, discovery, observed, clock.instant());
    }

    private record Standing(Catalog catalog, Observed observed, List<Finding> findings) {}
}
