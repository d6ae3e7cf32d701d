package io.reprise.server.history;

import io.reprise.telemetry.Counts;
import java.time.Instant;

/**
 * One second, minute or hour of a route.
 *
 * @param at when it begins
 * @param secondsHeard for how much of it some agent of the caller was in touch: what to divide by for a rate
 */
public record Step(Instant at, int secondsHeard, Counts counts) {
    /** Without data the counts are zero, but that does not mean there were no calls. */
    public boolean hasData() {
        return secondsHeard > 0;
    }
}
