package io.reprise.server.silences;

import io.reprise.server.access.Caller;
import io.reprise.server.access.Changes;
import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.alert.Mute;
import io.reprise.server.api.ApiException;
import io.reprise.server.policies.Policies;
import io.reprise.server.policy.Hints;
import io.reprise.server.policy.model.AlertRule;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.Words;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/silences")
@Requires(Role.EDITOR)
public class SilenceResource {
    private static final Duration LONGEST = Duration.ofDays(30);

    private final Silences silences;
    private final Policies policies;
    private final Caller caller;
    private final Clock clock;

    SilenceResource(Silences silences, Policies policies, Caller caller, Clock clock) {
        this.silences = silences;
        this.policies = policies;
        this.caller = caller;
        this.clock = clock;
    }

    /** Those in force or scheduled, or with {@code history} those that have ended too. Newest first. */
    @GET
    @Requires(Role.VIEWER)
    public List<Silence> listSilences(
            @RestQuery @DefaultValue("false") Boolean history,
            @RestQuery @Nullable Long before,
            @RestQuery @DefaultValue("1000") int limit) {
        return silences.list(history, before, ApiException.requireBetween("limit", limit, 1, 1000));
    }

    @POST
    @Changes(Changes.Scope.SERVICES)
    @Consumes(MediaType.APPLICATION_JSON)
    @ResponseStatus(201)
    @APIResponse(
            responseCode = "201",
            description = "Created",
            content =
                    @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(implementation = Silence.class)))
    public Silence silence(NewSilence request) {
        Mute matchers =
                new Mute(rule(request.rule()), name("caller", request.caller()), name("target", request.target()));
        boolean named = !matchers.equals(new Mute(null, null, null));
        if (named == Boolean.TRUE.equals(request.everything())) {
            throw ApiException.invalid(
                    "everything",
                    named
                            ? "cannot go with a rule, a caller or a target"
                            : "must be true if no rule, caller or target is named");
        }
        caller.requireRoute(matchers.caller(), matchers.target());
        Instant now = clock.instant();
        Instant start = request.startsAt() == null || request.startsAt().isBefore(now) ? now : request.startsAt();
        if (start.isAfter(now.plus(LONGEST))) {
            throw ApiException.invalid("startsAt", "must be within " + Words.show(LONGEST));
        }
        return silences.start(
                matchers,
                start,
                start.plus(ApiException.requireDuration("duration", request.duration(), LONGEST)),
                caller.name(),
                ApiException.requireReason("comment", request.comment()));
    }

    @POST
    @Path("{id}/end")
    @Changes(Changes.Scope.SERVICES)
    public Silence endSilence(long id) {
        return silences.end(id, caller);
    }

    private @Nullable String rule(@Nullable String written) {
        Set<String> rules = new TreeSet<>(AlertRule.BUILT_IN.keySet());
        rules.addAll(policies.catalog().all(Kind.ALERT).keySet());
        String name = name("rule", written);
        if (name != null && !name.endsWith("*") && !rules.contains(name)) {
            throw ApiException.invalid(
                    "rule", "there is no rule '" + name + "'; " + Hints.choose(name, rules, "rules"));
        }
        return name;
    }

    private static @Nullable String name(String field, @Nullable String written) {
        if (written != null && written.indexOf('*') >= 0 && written.indexOf('*') < written.length() - 1) {
            throw ApiException.invalid(field, "may have a * only at its end");
        }
        return written == null ? null : ApiException.requireName(field, written);
    }

    /**
     * Names any of a rule, a caller and a target, or else everything. A name may end in {@code *}.
     *
     * @param startsAt null for now
     * @param duration such as {@code 2h}
     */
    public record NewSilence(
            @Nullable String rule,
            @Nullable String caller,
            @Nullable String target,
            @Nullable Boolean everything,
            @Nullable Instant startsAt,
            String duration,
            String comment) {}
}
