package io.reprise.server.access;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Secrets that stand in for a token for a while, so that a browser never has to keep the token itself. */
@ApplicationScoped
@Transactional
class Passes {
    private final Clock clock;
    private final Revocations revocations;

    Passes(Clock clock, Revocations revocations) {
        this.revocations = revocations;
        this.clock = clock;
    }

    Pass issue(Kind kind, Token token) {
        Instant now = clock.instant();
        PassRow.delete("expiresAt <= ?1", now);
        revocations.forgetExpired();
        Instant end = now.plus(kind.lifetime);
        Pass pass = new Pass(Secrets.generate(), token.hasExpired(end) ? requireNonNull(token.expiresAt()) : end);
        PassRow row = new PassRow();
        row.hash = Secrets.hash(pass.secret());
        row.kind = kind;
        row.token = PassRow.getEntityManager().getReference(TokenRow.class, token.id());
        row.expiresAt = pass.expiresAt();
        row.persist();
        return pass;
    }

    Optional<Token> holder(Kind kind, String secret) {
        return PassRow.<PassRow>findByIdOptional(Secrets.hash(secret))
                .filter(row -> row.kind == kind && row.expiresAt.isAfter(clock.instant()))
                .map(row -> row.token.toToken());
    }

    /** Ends a pass and returns its holder. Of two requests that race, only the one that deletes the row gets it. */
    Optional<Token> spend(Kind kind, String secret) {
        return holder(kind, secret).filter(token -> {
            String hash = Secrets.hash(secret);
            revocations.notePass(hash);
            return PassRow.delete("hash", hash) == 1;
        });
    }

    /** What a user was granted on single sign-on has no other use, and ends too. */
    void endSession(String secret) {
        spend(Kind.SESSION, secret)
                .filter(holder -> TokenRow.count("id = ?1 and signedOn = true", holder.id()) > 0)
                .ifPresent(holder -> {
                    revocations.noteToken(holder.id());
                    TokenRow.delete("id", holder.id());
                });
    }

    enum Kind {
        SESSION(Duration.ofHours(24)),
        SIGN_IN_CODE(Duration.ofMinutes(10));

        final Duration lifetime;

        Kind(Duration lifetime) {
            this.lifetime = lifetime;
        }
    }

    record Pass(String secret, Instant expiresAt) {}
}
