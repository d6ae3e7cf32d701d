package io.reprise.server.policy.importing;

import io.reprise.snapshot.Match;
import org.jspecify.annotations.Nullable;

/**
 * A section of a service's entry.
 *
 * @param target null for the service's {@code defaults}
 * @param operation null for the route itself
 */
record Place(
        @Nullable String target,
        @Nullable String operation,
        @Nullable Match match) {
    static final Place DEFAULTS = new Place(null, null, null);

    static Place route(String target) {
        return new Place(target, null, null);
    }

    @Override
    public String toString() {
        if (target == null) {
            return "the service's defaults";
        }
        return (operation == null ? "the route to " : "the operation " + operation + " of ") + target;
    }
}
