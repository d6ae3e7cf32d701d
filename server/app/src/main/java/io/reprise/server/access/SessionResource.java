package io.reprise.server.access;

import io.reprise.server.access.Passes.Kind;
import io.reprise.server.access.Passes.Pass;
import io.reprise.server.api.ApiException;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/session")
public class SessionResource {
    private final Tokens tokens;
    private final Passes passes;
    private final Caller caller;

    SessionResource(Tokens tokens, Passes passes, Caller caller) {
        this.tokens = tokens;
        this.passes = passes;
        this.caller = caller;
    }

    @GET
    @Requires(Role.VIEWER)
    public Identity whoAmI() {
        return Identity.of(caller.token());
    }

    @POST
    @Open
    @Consumes(MediaType.APPLICATION_JSON)
    public Identity signIn(SignIn proof, @Context HttpServerRequest request) {
        Token token = holder(proof);
        token.require(Role.VIEWER);
        replaceSession(request, passes.issue(Kind.SESSION, token).secret(), Kind.SESSION.lifetime);
        return Identity.of(token);
    }

    @DELETE
    @Open
    public void signOut(@Context HttpServerRequest request) {
        replaceSession(request, "", Duration.ZERO);
    }

    @POST
    @Path("codes")
    @Requires(Role.VIEWER)
    public SignInCode createSignInCode(@Context HttpServerRequest request) {
        // Or a stolen session could renew itself for ever.
        if (!Gate.hasAuthorization(request)) {
            throw new ApiException(403, "forbidden", "A sign-in code is made with a bearer token, not a session.");
        }
        Pass pass = passes.issue(Kind.SIGN_IN_CODE, caller.token());
        return new SignInCode(pass.secret(), pass.expiresAt());
    }

    private Token holder(SignIn proof) {
        if (proof.token() != null && proof.code() == null) {
            return tokens.ofSecret(proof.token())
                    .orElseThrow(() -> Gate.unauthenticated("The token is unknown or revoked."));
        }
        if (proof.code() != null && proof.token() == null) {
            return passes.spend(Kind.SIGN_IN_CODE, proof.code())
                    .orElseThrow(() ->
                            Gate.unauthenticated("The sign-in link has expired or been used. Sign in with a token."));
        }
        throw ApiException.invalid("token", "send either a token or a code");
    }

    private void replaceSession(HttpServerRequest request, String secret, Duration lifetime) {
        Gate.session(request).ifPresent(earlier -> passes.spend(Kind.SESSION, earlier));
        request.response()
                .addCookie(Cookie.cookie(Gate.SESSION_COOKIE, secret)
                        .setPath("/")
                        .setMaxAge(lifetime.toSeconds())
                        .setHttpOnly(true)
                        .setSameSite(CookieSameSite.STRICT)
                        // Believing this header can only make the cookie stricter.
                        .setSecure(request.isSSL() || "https".equals(request.getHeader("X-Forwarded-Proto"))));
    }

    public record SignIn(@Nullable String token, @Nullable String code) {}

    /** An editor with {@code services} may change only those. */
    public record Identity(String name, Role role, @Nullable List<String> services) {
        static Identity of(Token token) {
            return new Identity(token.name(), token.role(), token.services());
        }
    }

    public record SignInCode(String code, Instant expiresAt) {}
}
