package io.reprise.server.policy.model;

import static java.util.Objects.requireNonNullElse;

import io.reprise.policy.Breaker;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The written fields of a {@link Breaker}. Writing any of them switches it on, unless {@code enabled} is false. */
public record BreakerSettings(
        @Nullable Boolean enabled,
        @Nullable Double failureRate,
        @Nullable Integer minCalls,
        @Nullable Duration window,
        @Nullable Duration openFor,
        @Nullable Integer probes) {
    static final BreakerSettings EMPTY = new BreakerSettings(null, null, null, null, null, null);

    public static BreakerSettings switched(boolean on) {
        return new BreakerSettings(on, null, null, null, null, null);
    }

    static BreakerSettings of(@Nullable Breaker breaker) {
        Breaker values = requireNonNullElse(breaker, Breaker.BUILT_IN);
        return new BreakerSettings(
                breaker != null,
                values.failureRate(),
                values.minCalls(),
                values.window(),
                values.openFor(),
                values.probes());
    }
}
