/**
 * What makes several nodes one server. Stored state is kept in step by {@link io.reprise.server.cluster.SharedState},
 * live counts travel on the {@link io.reprise.server.cluster.Feed}, and {@link io.reprise.server.cluster.Leadership}
 * picks the node that acts on them. Features make the same calls on H2, where the one node always leads.
 */
package io.reprise.server.cluster;
