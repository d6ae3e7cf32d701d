package io.reprise.server.policy.model;

import io.reprise.policy.Backoff;
import io.reprise.policy.Jitter;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The written fields of a {@link Backoff}. */
public record BackoffSettings(
        @Nullable Duration base,
        @Nullable Double multiplier,
        @Nullable Duration max,
        @Nullable Jitter jitter,
        @Nullable Double spread,
        @Nullable Boolean immediateFirst,
        @Nullable List<Duration> schedule) {
    public static final BackoffSettings EMPTY = new BackoffSettings(null, null, null, null, null, null, null);

    public BackoffSettings {
        schedule = schedule == null || schedule.isEmpty() ? null : List.copyOf(schedule);
    }

    static BackoffSettings of(Backoff backoff) {
        boolean scheduled = !backoff.schedule().isEmpty();
        return new BackoffSettings(
                scheduled ? null : backoff.base(),
                scheduled ? null : Double.valueOf(backoff.multiplier()),
                scheduled ? null : backoff.max(),
                backoff.jitter(),
                backoff.spread(),
                backoff.immediateFirst(),
                backoff.schedule());
    }
}
