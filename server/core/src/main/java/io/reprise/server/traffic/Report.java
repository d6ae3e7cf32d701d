package io.reprise.server.traffic;

import io.reprise.telemetry.Sample;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * What one agent counted in about a second.
 *
 * @param sequence from 1, for each instance
 * @param at by the server's clock
 * @param early how long before the agent's next regular report it was made
 */
public record Report(String service, String instance, long sequence, Instant at, Duration early, List<Sample> samples) {
    /** Early reports join the regular one that follows, or steady traffic would be drawn as peaks and troughs. */
    long second() {
        return at.plus(early).getEpochSecond();
    }
}
