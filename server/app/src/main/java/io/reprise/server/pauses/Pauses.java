package io.reprise.server.pauses;

import com.google.common.collect.Sets;
import io.quarkus.panache.common.Sort;
import io.quarkus.runtime.Startup;
import io.reprise.server.access.Caller;
import io.reprise.server.api.ApiException;
import io.reprise.server.audit.Audit;
import io.reprise.server.audit.AuditKind;
import io.reprise.server.cluster.SharedState;
import io.reprise.server.cluster.Topic;
import io.reprise.server.policy.Reach;
import io.reprise.server.policy.resolve.FleetPause;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Starts and ends pauses, firing a {@link Reach} for each. Agents let one expire by their own clocks. */
@ApplicationScoped
@Startup
public class Pauses {
    /** Each one is sent to every agent it covers. */
    private static final int MOST_ACTIVE = 1000;

    private static final String ACTIVE = "resumedAt is null and expiresAt > ?1";

    private final Clock clock;
    private final SharedState shared;
    private final Event<Reach> changed;
    private final Audit audit;
    private volatile List<FleetPause> unresumed = List.of();

    Pauses(Clock clock, Event<Reach> changed, Audit audit, SharedState shared) {
        this.shared = shared;
        this.audit = audit;
        this.clock = clock;
        this.changed = changed;
        shared.follow(Topic.PAUSES, afresh -> read());
    }

    /** The pauses in force, from memory. */
    public List<FleetPause> active() {
        Instant now = clock.instant();
        return unresumed.stream().filter(pause -> now.isBefore(pause.until())).toList();
    }

    PauseRecord pause(
            @Nullable String caller, @Nullable String target, Duration duration, String author, String reason) {
        return shared.change(Topic.PAUSES, () -> start(caller, target, duration, author, reason));
    }

    private PauseRecord start(
            @Nullable String caller, @Nullable String target, Duration duration, String author, String reason) {
        if (active().size() >= MOST_ACTIVE) {
            throw new ApiException(
                    409, "too-many-pauses", "There are already " + MOST_ACTIVE + " pauses. Resume some first.");
        }
        PauseRow row = new PauseRow();
        row.caller = caller;
        row.target = target;
        row.pausedBy = author;
        row.pausedAt = clock.instant();
        row.pauseReason = reason;
        row.expiresAt = row.pausedAt.plus(duration);

        row.persist();
        record(author, row, "Started pause " + row.id + ", until " + row.expiresAt + ": " + reason);
        return row.toRecord(row.pausedAt);
    }

    PauseRecord resume(long id, Caller author, String reason) {
        return shared.change(Topic.PAUSES, () -> {
            Instant now = clock.instant();
            PauseRow row = PauseRow.<PauseRow>findByIdOptional(id)
                    .orElseThrow(() -> ApiException.notFound("There is no pause " + id + "."));
            author.requireRoute(row.caller, row.target);
            if (!row.activeAt(now)) {
                throw new ApiException(
                        409,
                        "pause-ended",
                        "Pause " + id + " has already ended: "
                                + (row.resumedAt == null
                                        ? "it expired at " + row.expiresAt
                                        : row.resumedBy + " resumed it at " + row.resumedAt)
                                + ".");
            }
            row.resumedBy = author.name();
            row.resumedAt = now;
            row.resumeReason = reason;
            record(author.name(), row, "Ended pause " + id + ": " + reason);
            return row.toRecord(now);
        });
    }

    /** Newest first, from below the id {@code before}. */
    List<PauseRecord> list(boolean history, long before, int limit) {
        Instant now = clock.instant();
        Sort newestFirst = Sort.descending("id");
        return (history
                        ? PauseRow.<PauseRow>find("id < ?1", newestFirst, before)
                        : PauseRow.<PauseRow>find(ACTIVE + " and id < ?2", newestFirst, now, before))
                .page(0, limit).list().stream().map(row -> row.toRecord(now)).toList();
    }

    private void record(String author, PauseRow row, String text) {
        audit.record(author, AuditKind.PAUSE, Audit.route(row.caller, row.target), text);
    }

    private void read() {
        Set<FleetPause> before = Set.copyOf(active());
        unresumed = PauseRow.<PauseRow>list(ACTIVE, Sort.by("id"), clock.instant()).stream()
                .map(PauseRow::toPause)
                .toList();
        Sets.symmetricDifference(before, Set.copyOf(unresumed)).forEach(pause -> changed.fire(pause.reach()));
    }
}
