package io.reprise.server.policies;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import io.reprise.server.pauses.Pauses;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.resolve.Explainer;
import io.reprise.server.policy.resolve.Explanation;
import io.reprise.server.policy.resolve.Resolver;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Clock;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/explain")
@Requires(Role.VIEWER)
public class ExplainResource {
    private final Policies policies;
    private final Pauses pauses;
    private final Declarations declarations;
    private final Clock clock;

    ExplainResource(Policies policies, Pauses pauses, Declarations declarations, Clock clock) {
        this.policies = policies;
        this.pauses = pauses;
        this.declarations = declarations;
        this.clock = clock;
    }

    @GET
    public Explanation explain(
            @QueryParam("caller") @Parameter(required = true) @Nullable String caller,
            @QueryParam("target") @Parameter(required = true) @Nullable String target,
            @QueryParam("operation") @Nullable String operation) {
        Resolver resolver = new Resolver(policies.catalog(), ApiException.requireName("caller", caller), declarations);
        return new Explainer(resolver, pauses.active(), clock.instant())
                .explain(
                        ApiException.requireName("target", target),
                        operation == null || operation.isEmpty() ? null : operation);
    }
}
