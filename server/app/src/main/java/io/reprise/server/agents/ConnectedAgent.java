package io.reprise.server.agents;

import java.time.Instant;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * An agent as the REST API shows it.
 *
 * @param token the name of its token
 * @param revision of the snapshot it holds; a later revision that changes nothing for it is not sent
 * @param canary the one whose snapshot it holds, if any
 * @param current whether it holds the latest snapshot
 * @param rejection of the last snapshot it answered, if it refused that one
 * @param droppedReports how many it has had to discard unsent
 */
public record ConnectedAgent(
        String service,
        String instance,
        String host,
        String version,
        String token,
        Instant connectedAt,
        @Nullable Long revision,
        @Nullable Long canary,
        boolean current,
        @Nullable Rejection rejection,
        long droppedReports) {

    public static final Comparator<ConnectedAgent> BY_NAME =
            Comparator.comparing(ConnectedAgent::service).thenComparing(ConnectedAgent::instance);

    public record Rejection(long revision, String cause) {}
}
