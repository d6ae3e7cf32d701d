package io.reprise.server.access;

import io.reprise.server.access.Passes.Kind;
import io.reprise.server.access.Passes.Pass;
import io.reprise.server.api.ApiException;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/session")
public class SessionResource {
    private final Proofs proofs;
    private final Passes passes;
    private final Sessions sessions;
    private final Caller caller;

    SessionResource(Proofs proofs, Passes passes, Sessions sessions, Caller caller) {
        this.proofs = proofs;
        this.passes = passes;
        this.sessions = sessions;
        this.caller = caller;
    }

    @GET
    @Requires(Role.VIEWER)
    public Identity whoAmI() {
        return Identity.of(caller.token());
    }

    // Asynchronous, so that strangers who send their bodies slowly hold no threads.
    @POST
    @Open
    @Consumes(MediaType.APPLICATION_JSON)
    public Uni<Identity> signIn(SignIn proof, @Context HttpServerRequest request) {
        return Uni.createFrom()
                .item(() -> {
                    Token token = holder(proof, request);
                    token.require(Role.VIEWER);
                    sessions.start(request, token);
                    return Identity.of(token);
                })
                .runSubscriptionOn(Infrastructure.getDefaultWorkerPool());
    }

    @DELETE
    @Open
    public void signOut(@Context HttpServerRequest request) {
        sessions.end(request);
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

    private Token holder(SignIn proof, HttpServerRequest request) {
        if (proof.token() != null && proof.code() == null) {
            return proofs.token(request, proof.token());
        }
        if (proof.code() != null && proof.token() == null) {
            return proofs.signInCode(request, proof.code());
        }
        throw ApiException.invalid("token", "send either a token or a code");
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
