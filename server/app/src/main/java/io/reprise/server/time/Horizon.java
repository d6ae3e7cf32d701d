package io.reprise.server.time;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;

/** A time that never goes back, and gains on a clock that is ahead of it no faster than real time passes. */
final class Horizon {
    /** A clock that stays ahead for this long is right, and the server was just stopped for a long while. */
    static final Duration BELIEVED_AFTER = Duration.ofDays(1);

    private Instant reached;
    private Duration behindFor = Duration.ZERO;

    Horizon(Instant reached) {
        this.reached = reached;
    }

    /** @param elapsed by the monotonic clock, since the last call */
    Instant advance(Instant now, Duration elapsed) {
        Instant furthest = reached.plus(elapsed.multipliedBy(2));
        behindFor = now.isAfter(furthest) ? behindFor.plus(elapsed) : Duration.ZERO;
        boolean believed = behindFor.compareTo(BELIEVED_AFTER) >= 0;
        reached = Comparators.max(reached, believed ? now : Comparators.min(now, furthest));
        return reached;
    }
}
