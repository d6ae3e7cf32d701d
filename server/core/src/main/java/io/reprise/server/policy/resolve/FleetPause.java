package io.reprise.server.policy.resolve;

import io.reprise.policy.Layer;
import io.reprise.server.policy.Reach;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An operator's timed stop of retries.
 *
 * @param caller null for every caller
 * @param target null for every target
 */
public record FleetPause(
        long id, @Nullable String caller, @Nullable String target, Instant until, String author, String reason) {

    boolean stops(String service) {
        return caller == null || caller.equals(service);
    }

    public boolean stops(String service, String calledTarget, Layer layer) {
        return covers(service, calledTarget) && (layer != Layer.BACKGROUND || namesRoute());
    }

    public boolean covers(String service, String calledTarget) {
        return stops(service) && (target == null || target.equals(calledTarget));
    }

    boolean namesRoute() {
        return caller != null && target != null;
    }

    /** A pause of a target reaches even those who call it by a fallback. */
    public Reach reach() {
        return caller == null ? Reach.EVERYONE : new Reach(false, Set.of(caller), Set.of());
    }
}
