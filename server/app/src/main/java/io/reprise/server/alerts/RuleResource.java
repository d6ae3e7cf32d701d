package io.reprise.server.alerts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.reprise.server.access.Requires;
import io.reprise.server.access.Role;
import io.reprise.server.alert.Backtest;
import io.reprise.server.alert.Backtester;
import io.reprise.server.api.ApiException;
import io.reprise.server.history.History;
import io.reprise.server.history.Resolution;
import io.reprise.server.policies.Editor;
import io.reprise.server.policies.Policies;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.file.Descriptions;
import io.reprise.server.policy.file.Document;
import io.reprise.server.policy.model.AlertRule;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.RuleField;
import io.reprise.server.policy.model.RuleKind;
import io.reprise.server.policy.model.Words;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Help with writing a rule. Rules themselves are policy entries. */
@Path("/api/v1")
@Requires(Role.VIEWER)
public class RuleResource {
    private static final Duration USUAL_PERIOD = Duration.ofDays(1);

    private final Semaphore running = new Semaphore(2);
    private final Descriptions descriptions = new Descriptions();
    private final Policies policies;
    private final Declarations declarations;
    private final History history;
    private final Clock clock;

    RuleResource(Policies policies, Declarations declarations, History history, Clock clock) {
        this.policies = policies;
        this.declarations = declarations;
        this.history = history;
        this.clock = clock;
    }

    @GET
    @Path("alert-kinds")
    public List<KindOfRule> listAlertKinds() {
        return Arrays.stream(RuleKind.values())
                .map(kind -> new KindOfRule(
                        kind,
                        kind.description(),
                        kind.watchesTraffic(),
                        kind.fields().stream()
                                .map(field -> new FieldOfRule(
                                        field.key(),
                                        field.type(),
                                        requireNonNull(descriptions.of(AlertRule.class, field.key()))))
                                .toList(),
                        AlertRule.EMPTY.filledIn(kind, List.of())))
                .toList();
    }

    /** Tries a rule on stored history, by default the last day. Nothing is saved. A built-in name implies its kind. */
    @POST
    @Path("backtests")
    @RequestBody(
            required = true,
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = AlertRule.class)))
    public Backtest backtest(
            @RestQuery @Nullable String name,
            @RestQuery @Nullable Instant from,
            @RestQuery @Nullable Instant to,
            byte[] body) {
        Instant now = clock.instant();
        Instant end = to == null || to.isAfter(now) ? now : to;
        Instant oldest = now.minus(Resolution.HOUR.kept());
        Instant start = from == null ? end.minus(USUAL_PERIOD) : from;
        if (!start.isBefore(end)) {
            throw ApiException.invalid("from", "must be in the past, and before 'to'");
        }
        if (!end.isAfter(oldest)) {
            throw ApiException.invalid(
                    "to", "is older than the " + Words.show(Resolution.HOUR.kept()) + " that are kept");
        }
        EntryId id = new EntryId(Kind.ALERT, requireNonNullElse(name, "draft"));
        AlertRule rule = read(id, body, now);
        if (!running.tryAcquire()) {
            throw new ApiException(429, "busy", "Other backtests are running. Try again in a few seconds.");
        }
        try {
            return Backtester.run(id.name(), rule, history, start.isBefore(oldest) ? oldest : start, end, now);
        } finally {
            running.release();
        }
    }

    /** Checks it as a save would, though not the caller's right to save it. */
    private AlertRule read(EntryId id, byte[] body, Instant now) {
        Document document = Document.ofEntry(id, body);
        Editor.require(document.refusals());
        Proposal proposal = new Proposal(policies.catalog(), document.edits());
        Editor.require(document.locate(proposal.refusals(true, declarations, now)));
        return proposal.after().alert(id.name());
    }

    /** What a form for one kind of rule needs. Its built-in rule is named after the {@code kind}. */
    public record KindOfRule(
            RuleKind kind, String description, boolean hasHistory, List<FieldOfRule> fields, AlertRule defaults) {}

    public record FieldOfRule(String key, RuleField.ValueType type, String help) {}
}
