package io.reprise.server.overview;

import io.reprise.policy.Layer;
import io.reprise.server.spike.AlertState;
import io.reprise.server.telemetry.Rates;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A service that has an entry, has had an agent, or is the target of a route.
 *
 * @param layer stored, or else declared by its own agents or its callers'; null if nobody has said
 * @param written whether it has an entry
 * @param discovered whether an agent of its own has connected
 * @param agentsCurrent how many of its connected agents hold the latest snapshot
 */
public record ServiceOverview(
        String name,
        @Nullable Layer layer,
        boolean written,
        boolean discovered,
        int agents,
        int agentsCurrent,
        List<RouteOverview> routes) {

    /**
     * A route that is written, declared or has traffic.
     *
     * @param written whether the caller's entry has it
     * @param layer the layer that governs it
     * @param retries in force now
     * @param alert the state of its open alert, if it has one
     * @param rates over the last ten seconds; null if no agent of the caller was in touch
     */
    public record RouteOverview(
            String target,
            boolean written,
            Layer layer,
            int retries,
            @Nullable AlertState alert,
            @Nullable Rates rates) {}
}
