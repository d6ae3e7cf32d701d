package io.reprise.server.access;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.reprise.server.api.ApiException;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ResourceInfo;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.Set;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Checks every HTTP request but those for health and for the UI's static files. */
@Singleton
class Gate {
    /** A page from another origin cannot send this without a CORS preflight, which the server never grants. */
    static final String CSRF_HEADER = "X-Requested-With";

    private static final int LARGEST_OPEN_BODY = 4096;
    private static final Set<String> SAFE_METHODS = Set.of("GET", "HEAD", "OPTIONS");

    private final Proofs proofs;
    private final Caller caller;
    private final Turns turns;
    private final ObjectMapper json;

    Gate(Proofs proofs, Caller caller, Turns turns, ObjectMapper json) {
        this.turns = turns;
        this.proofs = proofs;
        this.caller = caller;
        this.json = json;
    }

    @ServerRequestFilter(priority = Priorities.AUTHENTICATION)
    void guardEndpoint(ResourceInfo resource, HttpServerRequest request) {
        Method endpoint = resource.getResourceMethod();
        // Quarkus answers OPTIONS itself, with no method of ours.
        if (endpoint == null || !endpoint.isAnnotationPresent(Open.class)) {
            Token token = identify(request);
            token.require(Optional.ofNullable(endpoint)
                    .flatMap(Gate::declaredRole)
                    .orElseThrow(() -> new ApiException(403, "forbidden", "No role may do this.")));
            caller.admit(token);
            if (!SAFE_METHODS.contains(request.method().name())) {
                turns.take(token);
            }
            if (endpoint != null && needsUnlimitedEditor(endpoint)) {
                caller.requireService(null);
            }
        } else if (request.method().name().equals("POST")) {
            requireShortBody(request);
        }
        // SameSite is not enough: another port of the same host is the same site.
        if (!SAFE_METHODS.contains(request.method().name())
                && !hasAuthorization(request)
                && request.getHeader(CSRF_HEADER) == null) {
            throw new ApiException(403, "csrf", "Without a bearer token, this needs the header " + CSRF_HEADER + ".");
        }
    }

    /** Metrics, the OpenAPI document and whatever else Quarkus serves under /q are not REST endpoints. */
    void guardQuarkusPaths(@Observes Filters filters) {
        filters.register(
                http -> {
                    String path = http.normalizedPath() + "/";
                    if (!path.startsWith("/q/") || path.startsWith("/q/health/")) {
                        http.next();
                        return;
                    }
                    http.vertx()
                            .executeBlocking(() -> identify(http.request()), false)
                            .map(token -> {
                                token.require(Role.VIEWER);
                                return token;
                            })
                            .onComplete(token -> http.next(), failure -> refuse(http, failure));
                },
                100);
    }

    /** A stranger's body is gathered in memory without holding a thread, so its length must be known beforehand. */
    private static void requireShortBody(HttpServerRequest request) {
        String length = request.getHeader("Content-Length");
        if (length == null) {
            throw new ApiException(411, "length-required", "Signing in needs the header Content-Length.");
        }
        if (Long.parseLong(length) > LARGEST_OPEN_BODY) {
            throw new ApiException(413, "too-large", "A sign-in may be at most " + LARGEST_OPEN_BODY + " bytes.");
        }
    }

    static Optional<Role> declaredRole(Method endpoint) {
        return Optional.ofNullable(endpoint.getAnnotation(Requires.class))
                .or(() -> Optional.ofNullable(endpoint.getDeclaringClass().getAnnotation(Requires.class)))
                .map(Requires::value);
    }

    private static boolean needsUnlimitedEditor(Method endpoint) {
        Changes changes = endpoint.getAnnotation(Changes.class);
        return declaredRole(endpoint).equals(Optional.of(Role.EDITOR))
                && (changes == null || changes.value() == Changes.Scope.SHARED);
    }

    static boolean hasAuthorization(HttpServerRequest request) {
        return request.getHeader("Authorization") != null;
    }

    static ApiException unauthenticated(String detail) {
        return new ApiException(401, "unauthenticated", detail);
    }

    private Token identify(HttpServerRequest request) {
        return hasAuthorization(request) ? proofs.bearer(request) : proofs.session(request);
    }

    private void refuse(RoutingContext http, Throwable failure) {
        if (failure instanceof ApiException refusal) {
            http.response().headers().addAll(refusal.headers());
            http.response()
                    .setStatusCode(refusal.problem().status())
                    .end(json.valueToTree(refusal.problem()).toString());
        } else {
            http.fail(failure);
        }
    }
}
