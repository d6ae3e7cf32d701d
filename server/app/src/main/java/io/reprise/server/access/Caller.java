package io.reprise.server.access;

import io.reprise.server.api.ApiException;
import jakarta.enterprise.context.RequestScoped;
import java.util.List;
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

    /** Whether the caller may change what belongs to a service, or with null what is shared. Roles are not checked. */
    public boolean mayChange(@Nullable String service) {
        List<String> own = token().services();
        return own == null || (service != null && own.contains(service));
    }

    /** Refuses the request with 403 if the caller is limited to other services. Null stands for anything shared. */
    public void requireService(@Nullable String service) {
        if (!mayChange(service)) {
            throw beyondLimit(service == null ? "what all services share" : "the service '" + service + "'");
        }
    }

    /** A route belongs to its caller, and all the routes to a target belong to that target. Null means every one. */
    public void requireRoute(@Nullable String from, @Nullable String to) {
        requireService(from != null ? from : to);
    }

    private ApiException beyondLimit(String what) {
        return new ApiException(
                403,
                "forbidden",
                "Your access is limited to " + String.join(", ", Objects.requireNonNull(token().services()))
                        + ", so you may not change " + what + ".");
    }

    Token token() {
        return Objects.requireNonNull(token, "An open endpoint has no caller");
    }

    void admit(Token proven) {
        token = proven;
    }
}
