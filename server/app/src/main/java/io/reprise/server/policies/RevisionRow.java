package io.reprise.server.policies;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.Source;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

@Entity
@Table(name = "revision")
class RevisionRow extends PanacheEntityBase {
    @Id
    long id;

    String author;
    Instant createdAt;
    String comment;

    @Enumerated(EnumType.STRING)
    Source source;

    static RevisionRow of(Revision revision) {
        RevisionRow row = new RevisionRow();
        row.id = revision.number();
        row.author = revision.author();
        row.createdAt = revision.time();
        row.comment = revision.comment();
        row.source = revision.source();
        return row;
    }

    Revision toRevision() {
        return new Revision(id, author, createdAt, comment, source);
    }
}
