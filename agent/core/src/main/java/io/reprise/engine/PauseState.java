package io.reprise.engine;

import io.reprise.snapshot.Pause;
import io.reprise.time.Timekeeper;
import java.time.Instant;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Until when retries to one target are paused. However a pause ends, each process stays paused a random moment longer,
 * so that the fleet's retries come back as a ramp and not as a step.
 */
final class PauseState {
    private static final long LONGEST_STAGGER_MILLIS = 5000;

    private volatile @Nullable Instant until;
    private volatile @Nullable Instant backgroundUntil;
    private volatile long staggerMillis;

    void update(List<Pause> pauses, Instant now, RandomGenerator random) {
        if (!pauses.isEmpty()) {
            staggerMillis = random.nextLong(LONGEST_STAGGER_MILLIS);
        }
        until = latest(pauses, until, now);
        backgroundUntil = latest(pauses.stream().filter(Pause::namesRoute).toList(), backgroundUntil, now);
    }

    private static @Nullable Instant latest(List<Pause> pauses, @Nullable Instant previous, Instant now) {
        Instant lifted = previous != null && previous.isAfter(now) ? now : previous;
        return pauses.stream().map(Pause::until).max(Instant::compareTo).orElse(lifted);
    }

    boolean holds(boolean background, Timekeeper time) {
        Instant end = background ? backgroundUntil : until;
        return end != null && time.now().isBefore(end.plusMillis(staggerMillis));
    }
}
