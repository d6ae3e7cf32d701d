package io.reprise.server.silences;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A silence and its history. A matcher that is null matches anything.
 *
 * @param endedBy null unless someone ended it early, which is then when it ends
 */
public record Silence(
        long id,
        @Nullable String rule,
        @Nullable String caller,
        @Nullable String target,
        SilenceState state,
        Instant startsAt,
        Instant endsAt,
        String author,
        Instant createdAt,
        String comment,
        @Nullable String endedBy) {

    public enum SilenceState {
        SCHEDULED,
        ACTIVE,
        ENDED
    }
}
