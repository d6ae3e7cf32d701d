package io.reprise.server.policies;

import io.reprise.server.access.Caller;
import io.reprise.server.access.Role;
import io.reprise.server.api.ApiException;
import io.reprise.server.api.FieldError;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.Source;
import io.reprise.server.policy.change.HostClaim;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.file.Document;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.plan.Plan;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one way to save: it validates edits and stores them, or refuses them in the API's terms. */
@ApplicationScoped
public class Editor {
    private final Policies policies;
    private final Plans plans;
    private final Declarations declarations;
    private final Caller caller;
    private final Clock clock;

    Editor(Policies policies, Plans plans, Declarations declarations, Caller caller, Clock clock) {
        this.policies = policies;
        this.plans = plans;
        this.declarations = declarations;
        this.caller = caller;
        this.clock = clock;
    }

    /** Saves edits as the current caller. The guard sees them over the latest catalog, in the save's turn, and may throw. */
    public Saved save(List<Edit> edits, Source source, @Nullable String comment, Consumer<Proposal> guard) {
        return save(source, comment, catalog -> {
                    Proposal proposal = new Proposal(catalog, edits);
                    guard.accept(proposal);
                    require(refusals(proposal));
                    return proposal;
                })
                .saved();
    }

    /** The same outside any request, with an admin's rights. */
    public Saved saveAsServer(
            List<Edit> edits, Source source, String author, String comment, Consumer<Proposal> guard) {
        return policies.save(new Author(author, false, id -> true), source, comment, catalog -> {
                    Proposal proposal = new Proposal(catalog, edits);
                    guard.accept(proposal);
                    require(proposal.refusals(true, declarations, clock.instant()));
                    return proposal;
                })
                .saved();
    }

    /** Saves as the current caller. {@code propose} must {@link #require} the refusals of what it returns. */
    Policies.Outcome save(Source source, @Nullable String comment, Function<Catalog, Proposal> propose) {
        String text = ApiException.requireComment(comment);
        return policies.save(new Author(caller.name(), isAdmin(), this::owns), source, text, propose);
    }

    /** What saving edits would do, with the refusals that the current caller would get. */
    public Plan plan(List<Edit> edits) {
        Proposal proposal = new Proposal(policies.catalog(), edits);
        return plans.planner(Plans.USUAL_LIMIT).plan(proposal, refusals(proposal), List.of(), List.of());
    }

    /** Why the current caller may not save a proposal; empty if they may. A viewer is told what an editor would be. */
    List<Refusal> refusals(Proposal proposal) {
        Capacity.require(proposal);
        List<Refusal> refusals = proposal.refusals(isAdmin(), declarations, clock.instant());
        if (writesForbiddenSecrets(proposal.edits())) {
            return refusals;
        }
        return Stream.concat(pastLimits(proposal), refusals.stream())
                .limit(Refusal.MOST)
                .toList();
    }

    /** What someone who is limited to some services may not do. */
    private Stream<Refusal> pastLimits(Proposal proposal) {
        if (caller.mayChange(null)) {
            return Stream.empty();
        }
        return Stream.concat(
                proposal.changes().stream()
                        .map(Edit::id)
                        .filter(id -> !owns(id))
                        .map(id -> limited(id.path(), "change the " + id)),
                HostClaim.in(proposal, declarations).stream()
                        .filter(claim -> !caller.mayChange(claim.meant()))
                        .map(claim -> limited(
                                claim.by().path() + ".hosts",
                                "add the host " + claim.host() + ", which means " + claim.meant())));
    }

    private static Refusal limited(String field, String act) {
        return new Refusal(field, null, "your access is limited to other services, so you may not " + act, true);
    }

    /**
     * Refuses a text that cannot be read. It also refuses one in which anyone but an admin writes a secret, since even its
     * plan would tell them whether that is the stored one.
     */
    Document readable(Document document) {
        require(document.refusals());
        if (writesForbiddenSecrets(document.edits())) {
            require(document.locate(refusals(new Proposal(policies.catalog(), document.edits()))));
        }
        return document;
    }

    private boolean writesForbiddenSecrets(List<Edit> edits) {
        return !isAdmin() && edits.stream().anyMatch(Proposal::writesSecrets);
    }

    private boolean isAdmin() {
        return caller.role().includes(Role.ADMIN);
    }

    private boolean owns(EntryId id) {
        return caller.mayChange(id.kind() == Kind.SERVICE ? id.name() : null);
    }

    /** Throws unless there are none: 403 if an admin could have saved it, or else 422. */
    public static void require(List<Refusal> refusals) {
        if (refusals.isEmpty()) {
            return;
        }
        ApiException invalid = ApiException.invalid(errors(refusals));
        if (refusals.stream().anyMatch(Refusal::needsAdmin)) {
            throw new ApiException(
                    403,
                    "forbidden",
                    invalid.problem().detail(),
                    invalid.problem().errors());
        }
        throw invalid;
    }

    static List<FieldError> errors(Collection<Refusal> refusals) {
        return refusals.stream()
                .map(each -> new FieldError(each.field(), each.line(), each.cause()))
                .toList();
    }

    /** Such as "by ada at 2030-01-01T09:00:00Z in revision 7 (Calm down)". */
    static String byWhom(String author, Instant time, @Nullable Long revision, String comment) {
        return "by " + author + " at " + time.truncatedTo(ChronoUnit.SECONDS)
                + (revision == null ? "" : " in revision " + revision)
                + (comment.isEmpty() ? "" : " (" + comment + ")");
    }

    public static String byWhom(Revision revision) {
        return byWhom(revision.author(), revision.time(), revision.number(), revision.comment());
    }
}
