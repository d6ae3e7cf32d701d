package io.reprise.server.policy.importing;

import io.reprise.policy.Conditions;
import io.reprise.policy.Jitter;
import io.reprise.server.policy.model.BreakerSettings;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What another system does for some calls. A reader fills it in, and a {@link Draft} records what became of it. */
final class SourceRule {
    final String name;
    final String source;

    /** Where it belongs. With none, it is not carried over, and a note says why. */
    final Set<Place> places = new LinkedHashSet<>();

    /** Null if only time bounds them. */
    @Nullable
    Integer retries = 0;

    /** Whether it only adds a breaker or a time limit, so that it can join another rule's retries. */
    boolean addsToRetries;

    /** Whether the source applies it to fewer calls than a policy can tell, so that any other rule comes first. */
    boolean widened;

    /** Whether code can pick it by name, so that it can be an operation if its route is taken. */
    boolean namedInCode;

    @Nullable
    Waits waits;

    @Nullable
    Duration attemptTimeout;

    @Nullable
    Duration totalTimeout;

    @Nullable
    Duration timeLimiter;

    /** Empty if nothing that the source retries can be named, and null to keep what the route inherits. */
    @Nullable
    Conditions retryOn;

    @Nullable
    Conditions neverRetryOn;

    @Nullable
    BreakerSettings breaker;

    final Set<String> writtenTo = new LinkedHashSet<>();

    @Nullable
    Integer writtenRetries;

    private final Set<String> notes = new LinkedHashSet<>();

    SourceRule(String name, String source) {
        this.name = name;
        this.source = source;
    }

    void note(String note) {
        notes.add(note);
    }

    /** Notes the keys that a reader has not asked for. */
    void noteUnread(Value mapping) {
        List<String> unread = mapping.unread();
        if (!unread.isEmpty()) {
            note("Not carried over: " + Source.list(unread) + " (line " + mapping.line() + ").");
        }
    }

    @Nullable
    Duration attemptLimit() {
        return timeLimiter != null ? timeLimiter : attemptTimeout;
    }

    boolean mayRetry() {
        return retries == null || retries > 0;
    }

    ImportedRule describe() {
        return new ImportedRule(
                name,
                source,
                List.copyOf(writtenTo),
                retries,
                writtenRetries,
                waits == null ? null : millis(waits.base()),
                waits == null ? null : waits.multiplier(),
                waits == null ? null : millis(waits.max()),
                millis(attemptTimeout),
                millis(totalTimeout),
                millis(timeLimiter),
                List.copyOf(notes));
    }

    private static @Nullable Long millis(@Nullable Duration duration) {
        return duration == null ? null : Long.valueOf(duration.toMillis());
    }

    /**
     * The source's waits between attempts.
     *
     * @param multiplier null for hedging, where {@code base} is the delay between overlapping sends
     * @param max null if they grow without limit, or not at all
     * @param spread what proportional jitter adds or removes; else 0
     */
    record Waits(
            Duration base,
            @Nullable Double multiplier,
            @Nullable Duration max,
            Jitter jitter,
            double spread) {}
}
