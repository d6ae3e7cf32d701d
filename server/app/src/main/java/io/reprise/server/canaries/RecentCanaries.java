package io.reprise.server.canaries;

import io.reprise.server.api.Where;
import io.reprise.server.traffic.RouteId;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.List;

/** Finds the policy changes that agents have held without any revision to show for it. */
@Singleton
public class RecentCanaries {
    private static final int MOST = 20;
    private static final String CALLS = "calls.";

    private final CanaryStore store;

    RecentCanaries(CanaryStore store) {
        this.store = store;
    }

    /** Those that change one of the routes and are running, or ended after a moment unpromoted. Newest first. */
    public List<Canary> on(Collection<RouteId> routes, Instant since) {
        if (routes.isEmpty()) {
            return List.of();
        }
        Where where = new Where()
                .and("service in ?", routes.stream().map(RouteId::caller).toList())
                .and("state <> ?", CanaryState.PROMOTED)
                .and("endedAt is null or endedAt > ?", since);
        return store.list(where, MOST).stream()
                .filter(canary -> routes.stream().anyMatch(route -> changes(canary, route)))
                .toList();
    }

    private static boolean changes(Canary canary, RouteId route) {
        return canary.service().equals(route.caller())
                && canary.changes().stream()
                        .map(change -> change.field() + ".")
                        .anyMatch(field -> !field.startsWith(CALLS) || field.startsWith(CALLS + route.target() + "."));
    }
}
