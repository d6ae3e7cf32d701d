package io.reprise.server.policies;

import io.reprise.server.policy.change.Drift;
import io.reprise.server.policy.change.EntryDiff;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What applying a file did. Each list is cut at a limit, and the count before it is its full length.
 *
 * @param revision the revision it made; null if nothing changed, or only receivers
 * @param overwritten the changes made outside files that it undid
 * @param kept the paths of what it leaves out of its services, and so left as it was
 */
public record Applied(
        @Nullable Long revision,
        int changeCount,
        List<EntryDiff> changes,
        int overwrittenCount,
        List<Drift> overwritten,
        int keptCount,
        List<String> kept) {}
