package io.reprise.server.policies;

import io.reprise.server.agents.Discovery;
import io.reprise.server.agents.Fleet;
import io.reprise.server.agents.Trials;
import io.reprise.server.api.ApiException;
import io.reprise.server.lint.Lints;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.change.Drift;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.plan.LiveFleet;
import io.reprise.server.policy.plan.Plan;
import io.reprise.server.policy.plan.Planner;
import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.Traffic;
import io.reprise.snapshot.Operation;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Makes plans against the running fleet. It reads only memory. */
@Singleton
public class Plans {
    static final int USUAL_LIMIT = 100;
    private static final int HIGHEST_LIMIT = 50_000;

    private final Discovery discovery;
    private final Fleet fleet;
    private final Traffic traffic;
    private final Trials trials;
    private final Lints lints;
    private final Clock clock;

    Plans(Discovery discovery, Fleet fleet, Traffic traffic, Trials trials, Lints lints, Clock clock) {
        this.discovery = discovery;
        this.fleet = fleet;
        this.traffic = traffic;
        this.trials = trials;
        this.lints = lints;
        this.clock = clock;
    }

    /** What going from one catalog to another does, on today's fleet. It has no refusals, drift, canaries or receivers. */
    public Plan between(Catalog before, Catalog after) {
        return planner(USUAL_LIMIT, Map.of()).plan(Proposal.between(before, after), List.of(), List.of(), List.of());
    }

    Planning planner(int limit) {
        return planner(limit, trials.canaries());
    }

    private Planning planner(int limit, Map<String, Long> canaries) {
        Planner planner = new Planner(new Running(canaries), lints::ofRoutes, clock.instant(), requireLimit(limit));
        return (proposal, refusals, drift, kept) ->
                Capacity.plan(proposal, () -> planner.plan(proposal, refusals, drift, kept));
    }

    /** A {@link Planner} that waits until there is memory for the plan. */
    interface Planning {
        Plan plan(Proposal proposal, List<Refusal> refusals, List<Drift> drift, List<String> kept);
    }

    static int requireLimit(int limit) {
        return ApiException.requireBetween("limit", limit, 1, HIGHEST_LIMIT);
    }

    private final class Running implements LiveFleet {
        private final Map<String, Long> canaries;

        Running(Map<String, Long> canaries) {
            this.canaries = canaries;
        }

        @Override
        public Map<String, Long> canaries() {
            return canaries;
        }

        @Override
        public Declarations declarations() {
            return discovery;
        }

        @Override
        public Collection<String> callers() {
            return discovery.services();
        }

        @Override
        public Collection<String> targetsSeen(String caller) {
            return traffic.targets(caller);
        }

        @Override
        public boolean runsTransactions(RouteId route) {
            return traffic.operations(route).contains(Operation.TRANSACTIONS);
        }

        @Override
        public int agentsOf(String service) {
            return fleet.connected(service).size();
        }

        @Override
        public boolean honoursMarks(String service) {
            return traffic.honoursMarks(service);
        }
    }
}
