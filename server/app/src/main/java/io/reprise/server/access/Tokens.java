package io.reprise.server.access;

import io.quarkus.panache.common.Sort;
import io.reprise.server.api.ApiException;
import io.reprise.server.audit.Audit;
import io.reprise.server.audit.AuditKind;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The stored tokens. Every method may wait for the database. */
@ApplicationScoped
@Transactional
public class Tokens {
    private static final String BEARER = "Bearer ";

    private final Clock clock;
    private final Event<TokenRevoked> revoked;
    private final Audit audit;

    Tokens(Clock clock, Event<TokenRevoked> revoked, Audit audit) {
        this.audit = audit;
        this.clock = clock;
        this.revoked = revoked;
    }

    /** The token that the value of an Authorization header proves, if any. */
    public Optional<Token> ofBearer(@Nullable String authorization) {
        return authorization != null && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? ofSecret(authorization.substring(BEARER.length()))
                : Optional.empty();
    }

    Optional<Token> ofSecret(String secret) {
        return TokenRow.<TokenRow>find("hash", Secrets.hash(secret))
                .firstResultOptional()
                .map(TokenRow::toToken);
    }

    List<Token> list() {
        return TokenRow.<TokenRow>listAll(Sort.by("createdAt", "name")).stream()
                .map(TokenRow::toToken)
                .toList();
    }

    IssuedToken issue(
            String name, Role role, @Nullable String service, @Nullable List<String> services, String createdBy) {
        Token token = new Token(UUID.randomUUID(), name, role, service, services, false, createdBy, clock.instant());
        String secret = Secrets.generate();
        TokenRow.of(token, secret).persist();
        audit.record(createdBy, AuditKind.TOKEN, name, "Created the " + token.describe());
        return new IssuedToken(token, secret);
    }

    void revoke(UUID id, String author) {
        TokenRow row = TokenRow.<TokenRow>findByIdOptional(id)
                .orElseThrow(() -> ApiException.notFound("There is no token with the id " + id + "."));
        if (row.builtIn) {
            throw new ApiException(
                    409,
                    "built-in-token",
                    "To replace this token, change REPRISE_ADMIN_TOKEN or delete the admin-token file, and restart the server.");
        }
        row.delete();
        audit.record(
                author,
                AuditKind.TOKEN,
                row.name,
                "Revoked the " + row.toToken().describe());
        revoked.fire(new TokenRevoked(id));
    }

    /** Makes this the built-in admin token. An earlier one ends, and its sessions with it. */
    void installBuiltIn(String secret) {
        if (ofSecret(secret).filter(Token::builtIn).isEmpty()) {
            TokenRow.delete("builtIn = true or hash = ?1", Secrets.hash(secret));
            Token token =
                    new Token(UUID.randomUUID(), "admin", Role.ADMIN, null, null, true, Audit.SERVER, clock.instant());
            audit.record(Audit.SERVER, AuditKind.TOKEN, token.name(), "Installed the built-in " + token.describe());
            TokenRow.of(token, secret).persist();
        }
    }

    /** A new token, and the only sight of its secret. */
    public record IssuedToken(Token token, String secret) {}
}
