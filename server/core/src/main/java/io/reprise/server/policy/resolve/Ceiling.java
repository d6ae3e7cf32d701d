package io.reprise.server.policy.resolve;

import io.reprise.policy.Layer;
import io.reprise.server.policy.model.Words;
import org.jspecify.annotations.Nullable;

/**
 * The most retries a route may have without a waiver.
 *
 * @param layer the layer that governs the route
 * @param maxRetries the target's own limit, if it has one
 */
public record Ceiling(
        Layer layer, int cap, String target, @Nullable Integer maxRetries) {

    public int retries() {
        return maxRetries == null ? cap : Math.min(cap, maxRetries);
    }

    /** Names what sets it, such as "the gateway layer's cap of 1". */
    public String describe() {
        String layerCap = "the " + Words.of(layer) + " layer's cap of " + cap;
        return retries() == cap
                ? layerCap
                : "the asTarget.maxRetries of " + retries() + " that " + target + " sets below " + layerCap;
    }
}
