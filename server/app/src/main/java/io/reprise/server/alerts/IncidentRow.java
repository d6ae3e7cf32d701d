package io.reprise.server.alerts;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "incident")
class IncidentRow extends PanacheEntityBase {
    @Id
    long id;

    long version;

    @Nullable
    Instant endedAt;

    @Nullable
    Long joined;

    String body;
    String pages;
}
