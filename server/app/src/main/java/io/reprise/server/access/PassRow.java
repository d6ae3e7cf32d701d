package io.reprise.server.access;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;
import java.time.Instant;

@Entity
@Table(name = "pass")
class PassRow extends PanacheEntityBase {
    @Id
    String hash;

    @Enumerated(EnumType.STRING)
    Passes.Kind kind;

    @ManyToOne(optional = false)
    TokenRow token;

    Instant expiresAt;
}
