/**
 * For Reprise itself: what the server tells an agent, which is its service's resolved policies and the brake's leases.
 * Adapters may use {@link io.reprise.snapshot.Names}.
 */
package io.reprise.snapshot;
