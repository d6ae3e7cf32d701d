package io.reprise.server.silences;

import static java.time.temporal.ChronoUnit.MILLIS;

import io.reprise.server.access.Caller;
import io.reprise.server.alert.Mute;
import io.reprise.server.api.ApiException;
import io.reprise.server.api.Where;
import io.reprise.server.audit.Audit;
import io.reprise.server.audit.AuditKind;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores silences, each change with its line in the audit log. None is ever deleted. */
@ApplicationScoped
@Transactional
public class Silences {
    private static final int MOST_UNENDED = 1000;

    private final Audit audit;
    private final Clock clock;

    Silences(Audit audit, Clock clock) {
        this.audit = audit;
        this.clock = clock;
    }

    public List<Mute> inForce() {
        return SilenceRow.<SilenceRow>list("startsAt <= ?1 and endsAt > ?1 order by id", clock.instant()).stream()
                .map(row -> new Mute(row.rule, row.caller, row.target))
                .toList();
    }

    Silence start(Mute matchers, Instant startsAt, Instant endsAt, String author, String comment) {
        Instant now = clock.instant();
        if (SilenceRow.count("endsAt > ?1", now) >= MOST_UNENDED) {
            throw new ApiException(
                    409, "too-many-silences", "There are already " + MOST_UNENDED + " silences. End some first.");
        }
        SilenceRow row = new SilenceRow();
        row.rule = matchers.rule();
        row.caller = matchers.caller();
        row.target = matchers.target();
        row.startsAt = startsAt.truncatedTo(MILLIS);
        row.endsAt = endsAt.truncatedTo(MILLIS);
        row.author = author;
        row.createdAt = now;
        row.remark = comment;
        row.persist();
        String rules = row.rule == null ? "every rule" : row.rule;
        record(
                author,
                row,
                "Started silence " + row.id + " of " + rules + ", from " + row.startsAt + " until " + row.endsAt + ": "
                        + comment);
        return row.at(now);
    }

    Silence end(long id, Caller author) {
        SilenceRow row = SilenceRow.<SilenceRow>findByIdOptional(id, LockModeType.PESSIMISTIC_WRITE)
                .orElseThrow(() -> ApiException.notFound("There is no silence " + id + "."));
        author.requireRoute(row.caller, row.target);
        Instant now = clock.instant();
        if (!now.isBefore(row.endsAt)) {
            throw new ApiException(409, "silence-ended", "Silence " + id + " already ended at " + row.endsAt + ".");
        }
        row.endsAt = now.truncatedTo(MILLIS);
        row.endedBy = author.name();
        record(author.name(), row, "Ended silence " + id);
        return row.at(now);
    }

    /** Newest first. */
    List<Silence> list(boolean history, @Nullable Long before, int limit) {
        Instant now = clock.instant();
        Where where = new Where().and("endsAt > ?", history ? null : now).and("id < ?", before);
        return SilenceRow.<SilenceRow>find(where.query() + " order by id desc", where.values())
                .page(0, limit)
                .list()
                .stream()
                .map(row -> row.at(now))
                .toList();
    }

    private void record(String author, SilenceRow row, String text) {
        audit.record(author, AuditKind.SILENCE, Audit.route(row.caller, row.target), text);
    }
}
