package io.reprise.server.alerts;

import io.reprise.server.spike.AlertState;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One incident on one route. Its counts and cause are those that made it fire.
 *
 * @param endedAt null while it is open
 * @param threshold in retries wanted per call
 */
public record Alert(
        long id,
        String rule,
        String caller,
        String target,
        AlertState state,
        Instant startedAt,
        @Nullable Instant endedAt,
        long calls,
        long retriesWanted,
        double threshold,
        @Nullable String topCause) {}
