package io.reprise.server.pauses;

import static java.util.Objects.requireNonNullElse;

import io.reprise.server.access.Caller;
import io.reprise.server.access.Changes;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import io.reprise.server.policies.Policies;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.model.ServiceEntry;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/pauses")
@Requires(Role.EDITOR)
public class PauseResource {
    private static final Duration LONGEST = Duration.ofDays(7);

    private final Pauses pauses;
    private final Policies policies;
    private final Declarations declarations;
    private final Caller caller;

    PauseResource(Pauses pauses, Policies policies, Declarations declarations, Caller caller) {
        this.pauses = pauses;
        this.policies = policies;
        this.declarations = declarations;
        this.caller = caller;
    }

    /** The pauses in force, or with {@code history} those that have ended too. Newest first. */
    @GET
    @Requires(Role.VIEWER)
    public List<PauseRecord> listPauses(
            @QueryParam("history") @DefaultValue("false") boolean history,
            @QueryParam("before") @Nullable Long before,
            @QueryParam("limit") @DefaultValue("1000") int limit) {
        return pauses.list(
                history,
                requireNonNullElse(before, Long.MAX_VALUE),
                ApiException.requireBetween("limit", limit, 1, 1000));
    }

    @POST
    @Changes(Changes.Scope.SERVICES)
    @Consumes(MediaType.APPLICATION_JSON)
    @ResponseStatus(201)
    @APIResponse(
            responseCode = "201",
            description = "Created",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = StartedPause.class)))
    public StartedPause pause(NewPause request) {
        List<String> warnings = new ArrayList<>();
        checkName("caller", request.caller(), warnings);
        checkName("target", request.target(), warnings);
        boolean named = request.caller() != null || request.target() != null;
        if (named == Boolean.TRUE.equals(request.everything())) {
            throw ApiException.invalid(
                    "everything",
                    named
                            ? "cannot go with a caller or a target"
                            : "must be true if neither a caller nor a target is named");
        }
        caller.requireRoute(request.caller(), request.target());
        return new StartedPause(
                pauses.pause(
                        request.caller(),
                        request.target(),
                        ApiException.requireDuration("duration", request.duration(), LONGEST),
                        caller.name(),
                        ApiException.requireReason("reason", request.reason())),
                warnings);
    }

    @POST
    @Path("{id}/resume")
    @Changes(Changes.Scope.SERVICES)
    @Consumes(MediaType.APPLICATION_JSON)
    public PauseRecord resume(long id, Resumption request) {
        return pauses.resume(id, caller, ApiException.requireReason("reason", request.reason()));
    }

    /** An unknown name is allowed, since a pause may come before a deployment, but it is more often a slip. */
    private void checkName(String field, @Nullable String name, List<String> warnings) {
        if (name == null) {
            return;
        }
        ApiException.requireName(field, name);
        Map<String, ServiceEntry> services = policies.catalog().services();
        if (!services.containsKey(name)
                && !declarations.knows(name)
                && services.values().stream()
                        .noneMatch(service -> service.allCalls().containsKey(name))) {
            warnings.add(
                    "No policy or agent names '" + name + "', so this pause may stop nothing. Check the spelling.");
        }
    }

    /**
     * Names a route, a target, a caller or everything.
     *
     * @param duration such as {@code 15m}
     */
    public record NewPause(
            @Nullable String caller,
            @Nullable String target,
            @Nullable Boolean everything,
            String duration,
            String reason) {}

    public record StartedPause(PauseRecord pause, List<String> warnings) {}

    public record Resumption(String reason) {}
}
