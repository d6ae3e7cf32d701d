package io.reprise.server.audit;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "audit")
class AuditRow extends PanacheEntityBase {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    Instant happenedAt;
    String author;

    @Enumerated(EnumType.STRING)
    AuditKind kind;

    String subject;
    String detail;

    @Nullable
    Long revision;

    AuditEvent toEvent() {
        return new AuditEvent(id, happenedAt, author, kind, subject, detail, revision);
    }
}
