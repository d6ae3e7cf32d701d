package io.reprise.server.access;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "token")
class TokenRow extends PanacheEntityBase {
    @Id
    UUID id;

    String hash;
    String name;

    @Enumerated(EnumType.STRING)
    Role role;

    @Nullable
    String service;

    /** One a line, since no name holds a control character. */
    @Nullable
    String services;

    boolean builtIn;
    String createdBy;
    Instant createdAt;

    @Nullable
    Instant expiresAt;

    /** Whether it stands for a user's single sign-on. */
    boolean signedOn;

    static TokenRow of(Token token, String secret) {
        TokenRow row = new TokenRow();
        row.id = token.id();
        row.hash = Secrets.hash(secret);
        row.name = token.name();
        row.role = token.role();
        row.service = token.service();
        row.services = token.services() == null ? null : String.join("\n", token.services());
        row.builtIn = token.builtIn();
        row.createdBy = token.createdBy();
        row.createdAt = token.createdAt();
        row.expiresAt = token.expiresAt();
        return row;
    }

    Token toToken() {
        return new Token(
                id,
                name,
                role,
                service,
                services == null ? null : services.lines().toList(),
                builtIn,
                createdBy,
                createdAt,
                expiresAt);
    }
}
