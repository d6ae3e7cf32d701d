package io.reprise.server.history;

import io.reprise.server.traffic.RouteId;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fleet's past traffic, up to the present. Periods include {@code from} and exclude {@code to}. */
public interface History {
    /**
     * Every step that the period touches, oldest first. Those past {@link Resolution#kept()} have no data.
     *
     * @param operation null for all of them together
     */
    List<Step> steps(RouteId route, @Nullable String operation, Resolution resolution, Instant from, Instant to);

    /**
     * Which routes and operations had traffic, and how much. This reads stored sums, so the period is widened to whole
     * hours, and before yesterday to whole days of UTC.
     *
     * @param caller null for every service
     */
    Totals totals(@Nullable String caller, Instant from, Instant to);
}
