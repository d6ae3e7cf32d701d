package io.reprise.server.agents;

import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.plan.LiveFleet;
import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.Traffic;
import io.reprise.snapshot.Operation;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.Map;

/** Answers a plan's questions about the fleet, from memory. */
@Singleton
class RunningFleet implements LiveFleet {
    private final Discovery discovery;
    private final Fleet fleet;
    private final Traffic traffic;
    private final Trials trials;

    RunningFleet(Discovery discovery, Fleet fleet, Traffic traffic, Trials trials) {
        this.discovery = discovery;
        this.fleet = fleet;
        this.traffic = traffic;
        this.trials = trials;
    }

    @Override
    public Map<String, Long> canaries() {
        return trials.canaries();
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
