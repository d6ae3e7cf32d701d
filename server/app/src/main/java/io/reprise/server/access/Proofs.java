package io.reprise.server.access;

import static java.util.Objects.requireNonNullElse;

import io.reprise.server.api.ApiException;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.time.Clock;

/** Checks the secrets that requests bring. Every method may wait for the database, and refuses with 401, 429 or 503. */
@Singleton
public class Proofs {
    private static final String BEARER = "Bearer ";

    private final Tokens tokens;
    private final Passes passes;
    private final Throttle throttle;
    private final Origins origins;
    private final LastKnown lastKnown;
    private final Clock clock;

    Proofs(Tokens tokens, Passes passes, Throttle throttle, Origins origins, LastKnown lastKnown, Clock clock) {
        this.lastKnown = lastKnown;
        this.tokens = tokens;
        this.passes = passes;
        this.throttle = throttle;
        this.origins = origins;
        this.clock = clock;
    }

    /** The token in the request's Authorization header. */
    public Token bearer(HttpServerRequest request) {
        String header = requireNonNullElse(request.getHeader("Authorization"), "");
        if (!header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            throw Gate.unauthenticated("The token is missing. Send the header 'Authorization: Bearer TOKEN'.");
        }
        return token(request, header.substring(BEARER.length()));
    }

    Token token(HttpServerRequest request, String secret) {
        Token token = throttle.count(
                        origins.client(request),
                        lastKnown.find(LastKnown.Kind.TOKEN, secret, onlyReads(request), () -> tokens.ofSecret(secret)))
                .orElseThrow(() -> Gate.unauthenticated("The token is unknown or revoked."));
        if (token.hasExpired(clock.instant())) {
            throw new ApiException(401, "expired", "The token expired at " + token.expiresAt() + ".");
        }
        return token;
    }

    /** Spends the code. */
    Token signInCode(HttpServerRequest request, String code) {
        return throttle.count(origins.client(request), passes.spend(Passes.Kind.SIGN_IN_CODE, code))
                .orElseThrow(
                        () -> Gate.unauthenticated("The sign-in link has expired or been used. Sign in with a token."));
    }

    /** Not throttled: a browser whose session has ended must be told to sign in. */
    Token session(HttpServerRequest request) {
        return Sessions.secret(request)
                .flatMap(secret -> lastKnown.find(
                        LastKnown.Kind.SESSION,
                        secret,
                        onlyReads(request),
                        () -> passes.holder(Passes.Kind.SESSION, secret)))
                .orElseThrow(() -> Gate.unauthenticated("Sign in, or send the header 'Authorization: Bearer TOKEN'."));
    }

    private static boolean onlyReads(HttpServerRequest request) {
        return request.method().name().equals("GET");
    }
}
