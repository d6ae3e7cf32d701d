package io.reprise.server.canaries;

import io.reprise.server.canary.Assessment;
import io.reprise.server.policy.change.FieldChange;
import io.reprise.server.policy.model.ServiceEntry;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change that is, or was, tried on some of a service's agents.
 *
 * @param baseRevision the one that had last changed the service's entry; 0 for none
 * @param changes from that entry to {@code entry}; at most the first 200
 * @param period such as {@code 5s}
 * @param promoteAt from when it is promoted if it is fine; null for only by hand
 * @param revision the one that promoted or superseded it
 * @param agents null once it has ended
 * @param assessment as of now, or of its end
 */
public record Canary(
        long id,
        String service,
        CanaryState state,
        long baseRevision,
        ServiceEntry entry,
        List<FieldChange> changes,
        int percent,
        String period,
        boolean autoRollback,
        @Nullable Instant promoteAt,
        CanaryAct started,
        @Nullable CanaryAct ended,
        @Nullable Long revision,
        @Nullable CanaryAgents agents,
        Assessment assessment) {

    /** Who did it, when and why. The author is {@code server} if nobody asked. */
    public record CanaryAct(String author, Instant time, String reason) {}

    /** How many of the service's agents are connected, are chosen for the canary, and have acknowledged its snapshot. */
    public record CanaryAgents(int connected, int chosen, int holding) {}
}
