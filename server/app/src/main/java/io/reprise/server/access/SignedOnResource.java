package io.reprise.server.access;

import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.UUID;

/** The sessions of users who came by single sign-on. A token's sessions end with the token. */
@Path("/api/v1/sessions")
@Requires(Role.ADMIN)
public class SignedOnResource {
    private final Tokens tokens;
    private final Caller caller;

    SignedOnResource(Tokens tokens, Caller caller) {
        this.tokens = tokens;
        this.caller = caller;
    }

    @GET
    public List<Token> listSessions() {
        return tokens.signedOn();
    }

    @DELETE
    @Path("{id}")
    public void endSession(UUID id) {
        tokens.endSignOn(id, caller.name());
    }
}
