package io.reprise.server.policy.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import org.jspecify.annotations.Nullable;

/**
 * What a service asks of all its callers.
 *
 * @param maxRetries a ceiling below the layer's cap
 */
public record AsTarget(
        @Nullable Integer maxRetries,
        @Nullable BrakeMode brake,
        @JsonUnwrapped Settings settings) {
    public static final AsTarget EMPTY = new AsTarget(null, null, Settings.EMPTY);
}
