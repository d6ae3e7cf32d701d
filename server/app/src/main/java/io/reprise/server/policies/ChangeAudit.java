package io.reprise.server.policies;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.reprise.server.audit.Audit;
import io.reprise.server.audit.AuditKind;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.change.EntryDiff;
import io.reprise.server.policy.change.FieldChange;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.model.Kind;
import jakarta.inject.Singleton;

/** Puts each entry that a save changes in the audit log. {@link EntryDiff} hides secrets. */
@Singleton
class ChangeAudit {
    /** Enough for the whole of a waiver. The revision has the rest of anything larger. */
    private static final int MOST_FIELDS = 8;

    private final Audit audit;

    ChangeAudit(Audit audit) {
        this.audit = audit;
    }

    void record(Proposal proposal, Revision revision) {
        for (Edit change : proposal.changes()) {
            EntryDiff diff = EntryDiff.of(proposal.before(), change, MOST_FIELDS);
            audit.record(
                    revision.author(),
                    kindOf(diff.kind()),
                    diff.name(),
                    describe(diff, revision),
                    diff.kind() == Kind.RECEIVER ? null : Long.valueOf(revision.number()));
        }
    }

    private static String describe(EntryDiff diff, Revision revision) {
        String verb = switch (diff.action()) {
            case CREATED -> "Created";
            case UPDATED -> "Changed";
            case DELETED -> "Deleted";
        };
        int unlisted = diff.fieldCount() - diff.fields().size();
        return verb
                + (revision.comment().isEmpty() ? "" : " (" + revision.comment() + ")")
                + (diff.fields().isEmpty() ? "" : ": ")
                + diff.fields().stream().map(ChangeAudit::describe).collect(joining("; "))
                + (unlisted == 0 ? "" : "; and " + unlisted + " more");
    }

    private static String describe(FieldChange field) {
        return field.field() + " " + (field.before() == null ? "" : field.before() + " -> ")
                + requireNonNullElse(field.after(), "(removed)");
    }

    private static AuditKind kindOf(Kind kind) {
        return switch (kind) {
            case LAYER -> AuditKind.LAYER;
            case TEMPLATE -> AuditKind.TEMPLATE;
            case SERVICE -> AuditKind.SERVICE;
            case WAIVER -> AuditKind.WAIVER;
            case RECEIVER -> AuditKind.RECEIVER;
            case ALERT -> AuditKind.ALERT;
        };
    }
}
