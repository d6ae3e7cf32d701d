package io.reprise.server.alert;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Alerts that are taken to have one cause.
 *
 * @param failing the deepest service that they point at
 * @param endedAt null while any of them is open
 * @param affected the other services that they name, its own callers first
 * @param rules those that have fired in it
 * @param causes the most frequent at the failing service
 * @param changes to the policies of its routes just before, the latest first
 * @param silenced whether silences cover all its open alerts, or did when it ended
 * @param notified the receivers that have been sent word of it
 */
public record Incident(
        long id,
        String summary,
        String failing,
        AlertState state,
        Instant startedAt,
        @Nullable Instant endedAt,
        List<String> affected,
        List<String> rules,
        List<Cause> causes,
        List<RecentChange> changes,
        boolean silenced,
        List<String> notified) {}
