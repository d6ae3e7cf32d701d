package io.reprise.server.policies;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.reprise.server.policy.change.EntryChange;
import io.reprise.server.policy.file.Document;
import io.reprise.server.policy.file.Export;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/** One entry as one revision left it. */
@Entity
@Table(name = "revision_entry")
class EntryRow extends PanacheEntityBase {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    long revision;

    @Enumerated(EnumType.STRING)
    Kind kind;

    String name;

    @Enumerated(EnumType.STRING)
    EntryChange.Action action;

    @Nullable
    String body;

    static EntryRow of(long revision, EntryChange change, @Nullable Entry entry) {
        EntryRow row = new EntryRow();
        row.revision = revision;
        row.kind = change.kind();
        row.name = change.name();
        row.action = change.action();
        row.body = entry == null ? null : Export.json(entry);
        return row;
    }

    EntryId entryId() {
        return new EntryId(kind, name);
    }

    /** Null if the revision deleted it. */
    @Nullable
    Entry entry() {
        if (body == null) {
            return null;
        }
        Document document = Document.ofEntry(entryId(), body.getBytes(UTF_8));
        if (!document.refusals().isEmpty()) {
            throw new IllegalStateException(
                    "The stored " + entryId() + " of revision " + revision + " cannot be read: " + document.refusals());
        }
        return document.edits().get(0).entry();
    }
}
