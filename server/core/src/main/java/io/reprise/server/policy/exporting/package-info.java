/** Writes a service's policies for callers that have no agent: as a gRPC service config, or for Istio. */
@NullMarked
package io.reprise.server.policy.exporting;

import org.jspecify.annotations.NullMarked;
