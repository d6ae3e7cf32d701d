package io.reprise.server.pauses;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A pause and its history.
 *
 * @param caller null for every caller
 * @param target null for every target
 * @param active whether it is stopping retries now
 * @param resumed null unless someone ended it early
 */
public record PauseRecord(
        long id,
        @Nullable String caller,
        @Nullable String target,
        Instant until,
        boolean active,
        PauseAct paused,
        @Nullable PauseAct resumed) {

    /** Who did it, when and why. */
    public record PauseAct(String author, Instant time, String reason) {}
}
