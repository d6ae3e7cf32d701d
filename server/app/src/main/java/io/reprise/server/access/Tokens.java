package io.reprise.server.access;

import io.quarkus.panache.common.Sort;
import io.reprise.server.api.ApiException;
import io.reprise.server.audit.Audit;
import io.reprise.server.audit.AuditKind;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The stored tokens. Every method may wait for the database. */
@ApplicationScoped
@Transactional
public class Tokens {
    private static final String SESSION = "session";
    private static final String TOKEN = "token";

    private final Clock clock;
    private final Event<TokenRevoked> revoked;
    private final Audit audit;
    private final Revocations revocations;

    Tokens(Clock clock, Event<TokenRevoked> revoked, Audit audit, Revocations revocations) {
        this.revocations = revocations;
        this.audit = audit;
        this.clock = clock;
        this.revoked = revoked;
    }

    /** The agent tokens that have not been revoked. */
    public Set<UUID> agentTokenIds() {
        return Set.copyOf(TokenRow.getEntityManager()
                .createQuery("select id from TokenRow where role = :role", UUID.class)
                .setParameter("role", Role.AGENT)
                .getResultList());
    }

    /** It may have expired. */
    Optional<Token> ofSecret(String secret) {
        return TokenRow.<TokenRow>find("hash", Secrets.hash(secret))
                .firstResultOptional()
                .map(TokenRow::toToken);
    }

    List<Token> list() {
        return find("signedOn = ?1", false);
    }

    List<Token> signedOn() {
        return find("signedOn = true and expiresAt > ?1", clock.instant());
    }

    private static List<Token> find(String condition, Object value) {
        return TokenRow.<TokenRow>list(condition, Sort.by("createdAt", "name"), value).stream()
                .map(TokenRow::toToken)
                .toList();
    }

    IssuedToken issue(
            String name,
            Role role,
            @Nullable String service,
            @Nullable List<String> services,
            @Nullable Instant expiresAt,
            String createdBy) {
        Token token = new Token(
                UUID.randomUUID(), name, role, service, services, false, createdBy, clock.instant(), expiresAt);
        String secret = Secrets.generate();
        TokenRow.of(token, secret).persist();
        audit.record(createdBy, AuditKind.TOKEN, name, "Created the " + token.describe(TOKEN));
        return new IssuedToken(token, secret);
    }

    /** For a user whom the provider has vouched for. The subject is the provider's own, lasting name for them. */
    Token signOn(String name, String subject, GroupRoles.Grant grant, Duration lifetime) {
        Instant now = clock.instant();
        TokenRow.delete("signedOn = true and expiresAt <= ?1", now);
        Token token = new Token(
                UUID.randomUUID(), name, grant.role(), null, grant.services(), false, name, now, now.plus(lifetime));
        TokenRow row = TokenRow.of(token, Secrets.generate());
        row.signedOn = true;
        row.persist();
        audit.record(
                name,
                AuditKind.TOKEN,
                name,
                "Signed in as the subject " + subject + ", to the " + token.describe(SESSION));
        return token;
    }

    void revoke(UUID id, String author) {
        delete(id, false, author);
    }

    void endSignOn(UUID id, String author) {
        delete(id, true, author);
    }

    private void delete(UUID id, boolean signedOn, String author) {
        String kind = signedOn ? SESSION : TOKEN;
        TokenRow row = TokenRow.<TokenRow>findByIdOptional(id)
                .filter(found -> found.signedOn == signedOn)
                .orElseThrow(() -> ApiException.notFound("There is no " + kind + " with the id " + id + "."));
        if (row.builtIn) {
            throw new ApiException(
                    409,
                    "built-in-token",
                    "To replace this token, change REPRISE_ADMIN_TOKEN or delete the admin-token file, and restart the server.");
        }
        revocations.noteToken(id);
        row.delete();
        audit.record(
                author,
                AuditKind.TOKEN,
                row.name,
                "Revoked the " + row.toToken().describe(kind));
        revoked.fire(new TokenRevoked(id));
    }

    boolean hasBuiltInOtherThan(String secret) {
        return TokenRow.count("builtIn = true and hash <> ?1", Secrets.hash(secret)) > 0;
    }

    /** Makes this the built-in admin token. An earlier one ends, and its sessions with it. */
    void installBuiltIn(String secret) {
        if (ofSecret(secret).filter(Token::builtIn).isEmpty()) {
            TokenRow.delete("builtIn = true or hash = ?1", Secrets.hash(secret));
            Token token = new Token(
                    UUID.randomUUID(), "admin", Role.ADMIN, null, null, true, Audit.SERVER, clock.instant(), null);
            audit.record(
                    Audit.SERVER, AuditKind.TOKEN, token.name(), "Installed the built-in " + token.describe(TOKEN));
            TokenRow.of(token, secret).persist();
        }
    }

    /** A new token, and the only sight of its secret. */
    public record IssuedToken(Token token, String secret) {}
}
