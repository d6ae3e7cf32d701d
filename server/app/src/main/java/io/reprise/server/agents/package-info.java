/**
 * The agents' gRPC streams, and what they reveal of the fleet.
 *
 * <p>Each {@link io.reprise.server.agents.AgentStream} lives on its connection's event loop. Snapshots are picked on
 * one other thread, by {@link io.reprise.server.agents.Publisher}, and handed across.
 */
package io.reprise.server.agents;
