package io.reprise.bench.storm;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A chain of services, its traffic, and what goes wrong at the end of it.
 *
 * @param rate calls a second at the gateway
 * @param processes in each tier
 * @param chain the calling tiers, the gateway first
 * @param leafCalls how many calls the last tier makes for each request, one after another
 * @param meshRetries retries by a proxy under every hop
 * @param linkDelay the longest that a report or a lease is under way
 * @param serverAway whether the server goes away shortly before the fault
 */
record Scenario(
        String name,
        double rate,
        int processes,
        List<Tier> chain,
        int leafCalls,
        int meshRetries,
        Duration linkDelay,
        boolean serverAway,
        Fault fault) {

    static final int DEEPEST = 8;

    /** A calling tier. Without an agent it retries up to its cap, and passes no marks on. */
    record Tier(int retries, Duration attemptTimeout, boolean agent) {}

    /**
     * Shares are from 0 to 1.
     *
     * @param failing of attempts, at random
     * @param serves the leaf's capacity as a share of the usual traffic, past which it rejects; infinite for no limit
     * @param burst how much unused capacity it saves up
     * @param window if not zero, the capacity is a quota that starts afresh this often, and {@code burst} is unused
     * @param busy if not zero, the leaf is one worker with a queue, which the usual traffic keeps this busy
     * @param stall how long that worker stops for
     * @param cutOff of the last tier's processes, whose connections are refused
     * @param blackHole of the last tier's processes, whose attempts vanish
     * @param falseFailures how many a second one agent of the last tier makes up
     */
    record Fault(
            Duration lasts,
            double failing,
            double serves,
            Duration burst,
            Duration window,
            double busy,
            Duration stall,
            double cutOff,
            double blackHole,
            int falseFailures) {}

    /** A gateway with 1 retry over services with 2, each waiting long enough for the attempts of the next. */
    static List<Tier> chainOf(int depth) {
        List<Tier> chain = new ArrayList<>();
        Duration timeout = Duration.ofMillis(500);
        for (int tier = depth - 1; tier >= 0; tier--) {
            chain.add(0, new Tier(tier == 0 ? 1 : 2, timeout, true));
            timeout = timeout.multipliedBy(tier == depth - 1 ? 4 : 3);
        }
        return List.copyOf(chain);
    }

    Scenario with(double newRate, int newProcesses, List<Tier> newChain, boolean away) {
        return new Scenario(name, newRate, newProcesses, newChain, leafCalls, meshRetries, linkDelay, away, fault);
    }

    /** The name of a tier's service. The one past the last tier is the leaf. */
    String service(int tier) {
        return tier == 0 ? "gateway" : tier == chain.size() ? "leaf" : Character.toString('a' + tier - 1);
    }
}
