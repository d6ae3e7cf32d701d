package io.reprise.call;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How current an agent's policies are, for a health check.
 *
 * @param revision the revision of the latest snapshot from the server, or 0 if there has been none
 * @param lastHeard when the server last said anything, or null if it never has
 * @param problem why the agent is not connected or has rejected a snapshot, or null
 */
public record LinkStatus(
        boolean connected,
        long revision,
        @Nullable Instant lastHeard,
        @Nullable String problem) {
    public static final LinkStatus NEVER_CONNECTED = new LinkStatus(false, 0, null, null);
}
