package io.reprise.server.agents;

import org.jspecify.annotations.Nullable;

/**
 * What one node says of an agent.
 *
 * @param open false once its stream has closed
 */
record Presence(ConnectedAgent agent, @Nullable Holding holding, boolean open) {
    /** An agent that moves is on two streams for a while, and the later one is the true one. */
    static Presence later(Presence one, Presence other) {
        return other.agent.connectedAt().isAfter(one.agent.connectedAt()) ? other : one;
    }
}
