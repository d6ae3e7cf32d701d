package io.reprise.server.audit;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** Records events in the caller's transaction, so that a change and its record are stored together or not at all. */
@ApplicationScoped
@Transactional
public class Audit {
    /** The author of what no request asked for. */
    public static final String SERVER = "server";

    private static final int LONGEST_SUBJECT = 1000;
    private static final int LONGEST_TEXT = 4000;

    private final Clock clock;

    Audit(Clock clock) {
        this.clock = clock;
    }

    /**
     * Viewers read the log, so neither subject nor text may hold a secret or a receiver's URL.
     *
     * @param text plain, and led by what was done: "Paused until ..."
     */
    public void record(String author, AuditKind kind, String subject, String text) {
        record(author, kind, subject, text, null);
    }

    /** As the other, for what is part of a revision. */
    public void record(String author, AuditKind kind, String subject, String text, @Nullable Long revision) {
        AuditRow row = new AuditRow();
        row.happenedAt = clock.instant();
        row.author = author;
        row.kind = kind;
        row.subject = Ascii.truncate(subject, LONGEST_SUBJECT, "...");
        row.detail = Ascii.truncate(text, LONGEST_TEXT, "...");
        row.revision = revision;
        row.persist();
    }

    /** The subject for a route, where null means every caller or target. */
    public static String route(@Nullable String caller, @Nullable String target) {
        return requireNonNullElse(caller, "*") + " > " + requireNonNullElse(target, "*");
    }
}
