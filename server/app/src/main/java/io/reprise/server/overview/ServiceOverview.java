package io.reprise.server.overview;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.reprise.policy.Layer;
import io.reprise.server.brake.BrakeState;
import org.jspecify.annotations.Nullable;

/**
 * A service that has an entry, has had an agent, or is the target of a route.
 *
 * @param layer stored, or else declared by its own agents or its callers'; null if nobody has said
 * @param written whether it has an entry
 * @param discovered whether an agent of its own has connected
 * @param agentsCurrent how many of its connected agents hold the latest snapshot
 * @param brake the worst verdict on its operations; null unless one is helpful, testing or overloaded
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ServiceOverview(
        String name,
        @Nullable Layer layer,
        boolean written,
        boolean discovered,
        int agents,
        int agentsCurrent,
        @Nullable BrakeState brake) {}
