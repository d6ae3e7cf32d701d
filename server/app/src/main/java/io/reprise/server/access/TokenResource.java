package io.reprise.server.access;

import io.reprise.server.access.Tokens.IssuedToken;
import io.reprise.server.api.ApiException;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/tokens")
@Requires(Role.ADMIN)
public class TokenResource {
    private static final int MOST_SERVICES = 1000;
    private static final Duration LONGEST = Duration.ofDays(3650);

    private final Tokens tokens;
    private final Caller caller;
    private final Clock clock;

    TokenResource(Tokens tokens, Caller caller, Clock clock) {
        this.clock = clock;
        this.tokens = tokens;
        this.caller = caller;
    }

    @GET
    public List<Token> listTokens() {
        return tokens.list();
    }

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    @ResponseStatus(201)
    @APIResponse(
            responseCode = "201",
            description = "Created",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = IssuedToken.class)))
    public IssuedToken createToken(NewToken request) {
        ApiException.requireName("name", request.name());
        if (request.role() == Role.AGENT) {
            ApiException.requireName("service", request.service());
        } else if (request.service() != null) {
            throw ApiException.invalid("service", "is only for agent tokens");
        }
        return tokens.issue(
                request.name(), request.role(), request.service(), limit(request), expiry(request), caller.name());
    }

    private @Nullable Instant expiry(NewToken request) {
        Instant now = clock.instant();
        Instant at = request.expiresAt();
        if (request.expiresIn() != null) {
            if (at != null) {
                throw ApiException.invalid("expiresIn", "cannot be sent together with expiresAt");
            }
            return now.plus(ApiException.requireDuration("expiresIn", request.expiresIn(), LONGEST));
        }
        if (at != null && (!at.isAfter(now) || at.isAfter(now.plus(LONGEST)))) {
            throw ApiException.invalid("expiresAt", "must be in the future, by at most " + LONGEST.toDays() + " days");
        }
        return at == null ? null : at.truncatedTo(ChronoUnit.MILLIS);
    }

    private static @Nullable List<String> limit(NewToken request) {
        List<String> services = request.services();
        if (services == null) {
            return null;
        }
        if (request.role() != Role.EDITOR) {
            throw ApiException.invalid("services", "is only for editor tokens");
        }
        if (services.isEmpty() || services.size() > MOST_SERVICES) {
            throw ApiException.invalid(
                    "services", "must name 1 to " + MOST_SERVICES + " services; leave it out for an editor of all");
        }
        services.forEach(service -> ApiException.requireName("services", service));
        return services.stream().distinct().sorted().toList();
    }

    @DELETE
    @Path("{id}")
    public void revokeToken(UUID id) {
        tokens.revoke(id, caller.name());
    }

    /** It expires at {@code expiresAt}, or after {@code expiresIn} such as {@code 90d}, or with neither never. */
    public record NewToken(
            String name,
            Role role,
            @Nullable String service,
            @Nullable List<String> services,
            @Nullable Instant expiresAt,
            @Nullable String expiresIn) {}
}
