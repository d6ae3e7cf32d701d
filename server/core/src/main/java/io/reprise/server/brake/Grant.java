package io.reprise.server.brake;

import io.reprise.snapshot.Lease;
import org.jspecify.annotations.Nullable;

/**
 * A lease and the agents to send it to. One that cannot be delivered may be dropped, as it is renewed while it holds.
 *
 * @param instance one agent of the service, or null for all of them, whether or not they have reported
 */
public record Grant(String service, @Nullable String instance, Lease lease) {}
