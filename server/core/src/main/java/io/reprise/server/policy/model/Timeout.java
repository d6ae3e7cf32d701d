package io.reprise.server.policy.model;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A hard limit, or a written {@code none}, which lifts an inherited one. */
public record Timeout(@Nullable Duration limit) {
    public static final Timeout NONE = new Timeout(null);

    @Override
    public String toString() {
        return limit == null ? "none" : Durations.format(limit);
    }
}
