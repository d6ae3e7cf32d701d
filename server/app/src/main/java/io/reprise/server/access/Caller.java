package io.reprise.server.access;

import jakarta.enterprise.context.RequestScoped;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who is making the current REST request. */
@RequestScoped
public class Caller {
    private @Nullable Token token;

    /** The name to record as the author of a change. */
    public String name() {
        return token().name();
    }

    public Role role() {
        return token().role();
    }

    /** Refuses the request with 403 unless the caller has at least this role. */
    public void require(Role needed) {
        token().require(needed);
    }

    Token token() {
        return Objects.requireNonNull(token, "An open endpoint has no caller");
    }

    void admit(Token proven) {
        token = proven;
    }
}
