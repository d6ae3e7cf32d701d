package io.reprise.server.alert;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When a rule would have fired.
 *
 * @param possible false for a kind of which no history is kept, when no firings means nothing
 * @param stepSeconds how finely the history was kept
 * @param routesInScope those with traffic in or near the period that the rule covers
 * @param routesTested fewer if there were too many, when those with the most of what the rule counts go first
 * @param firingCount all of them, though only the latest are listed
 * @param firings newest first
 * @param caveats in what ways the live rule could differ
 */
public record Backtest(
        boolean possible,
        Instant from,
        Instant to,
        int stepSeconds,
        int routesInScope,
        int routesTested,
        int firingCount,
        List<Firing> firings,
        List<String> caveats) {

    /**
     * One alert that there would have been.
     *
     * @param endedAt null if it was still open when the period ended
     */
    public record Firing(
            String caller,
            String target,
            AlertState state,
            Instant startedAt,
            @Nullable Instant endedAt,
            String summary,
            String evidence) {}
}
