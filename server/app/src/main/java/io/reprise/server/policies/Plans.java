package io.reprise.server.policies;

import io.reprise.server.api.ApiException;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.change.Drift;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.plan.LiveFleet;
import io.reprise.server.policy.plan.Plan;
import io.reprise.server.policy.plan.Planner;
import io.reprise.server.policy.plan.RouteLint;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;

/** Makes plans against the running fleet. It reads only memory. */
@Singleton
public class Plans {
    static final int USUAL_LIMIT = 100;
    private static final int HIGHEST_LIMIT = 50_000;

    private final LiveFleet fleet;
    private final RouteLint lint;
    private final Clock clock;

    Plans(LiveFleet fleet, RouteLint lint, Clock clock) {
        this.fleet = fleet;
        this.lint = lint;
        this.clock = clock;
    }

    /** What going from one catalog to another does, on today's fleet. It has no refusals, drift, canaries or receivers. */
    public Plan between(Catalog before, Catalog after) {
        Proposal proposal = Proposal.between(before, after);
        Planner planner = new Planner(fleet, lint, clock.instant(), USUAL_LIMIT);
        return Capacity.plan(proposal, () -> planner.compare(proposal));
    }

    Planning planner(int limit) {
        Planner planner = new Planner(fleet, lint, clock.instant(), requireLimit(limit));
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
}
