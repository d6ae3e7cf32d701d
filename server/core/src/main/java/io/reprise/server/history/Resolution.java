package io.reprise.server.history;

import io.reprise.server.traffic.Traffic;
import java.time.Duration;

/** How finely the past is kept, and for how long. The finest comes first. */
public enum Resolution {
    SECOND(1, Traffic.KEPT_SECONDS),
    MINUTE(60, 2 * 86_400),
    HOUR(3_600, 30 * 86_400);

    private final int seconds;
    private final int keptSeconds;

    Resolution(int seconds, int keptSeconds) {
        this.seconds = seconds;
        this.keptSeconds = keptSeconds;
    }

    /** The length of a step. */
    public int seconds() {
        return seconds;
    }

    public Duration kept() {
        return Duration.ofSeconds(keptSeconds);
    }

    /** The start of the step that a second falls in. */
    public long floor(long epochSecond) {
        return epochSecond - Math.floorMod(epochSecond, seconds);
    }
}
