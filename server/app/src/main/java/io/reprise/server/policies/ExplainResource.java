package io.reprise.server.policies;

import static java.util.Objects.requireNonNull;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import io.reprise.server.pauses.Pauses;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.resolve.Explainer;
import io.reprise.server.policy.resolve.Explanation;
import io.reprise.server.policy.resolve.Request;
import io.reprise.server.policy.resolve.RequestExplainer;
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

    /** Takes a target and perhaps an operation; or a method and URL, with a target only where code names it. */
    @GET
    public Explanation explain(
            @QueryParam("caller") @Parameter(required = true) @Nullable String caller,
            @QueryParam("target") @Nullable String target,
            @QueryParam("operation") @Nullable String operation,
            @QueryParam("method") @Nullable String method,
            @QueryParam("url") @Nullable String url) {
        Resolver resolver = new Resolver(policies.catalog(), ApiException.requireName("caller", caller), declarations);
        Explainer explainer = new Explainer(resolver, pauses.active(), clock.instant());
        String named = operation == null || operation.isEmpty() ? null : operation;
        if (method == null && url == null) {
            return explainer.explain(ApiException.requireName("target", target), named);
        }
        if (named != null) {
            throw ApiException.invalid("operation", "cannot go with a method and URL, which pick the operation");
        }
        Request request = request(method, url);
        RequestExplainer requests = new RequestExplainer(resolver, explainer);
        String host = request.host();
        if (target == null && host == null) {
            throw ApiException.invalid(
                    "url", "needs a host, as in http://payments/refunds/7, unless a target is given");
        }
        return requests.explain(
                ApiException.requireName(
                        "target", target != null ? target : requests.targetAt(requireNonNull(host), request.port())),
                request);
    }

    private static Request request(@Nullable String method, @Nullable String url) {
        if (method == null || !method.matches("[A-Za-z][A-Za-z-]{0,19}")) {
            throw ApiException.invalid("method", "must be an HTTP method, such as GET");
        }
        if (url == null) {
            throw ApiException.invalid("url", "is required with a method");
        }
        try {
            return Request.of(method, url);
        } catch (IllegalArgumentException e) {
            throw ApiException.invalid("url", String.valueOf(e.getMessage()));
        }
    }
}
