package io.reprise.server.canaries;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.agents.Fleet;
import io.reprise.server.agents.Holding;
import io.reprise.server.agents.Trials;
import io.reprise.server.api.ApiException;
import io.reprise.server.api.Where;
import io.reprise.server.audit.Audit;
import io.reprise.server.canaries.Canary.CanaryAct;
import io.reprise.server.canary.Assessment;
import io.reprise.server.canary.Roster;
import io.reprise.server.canary.Verdict;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.pauses.Pauses;
import io.reprise.server.policies.Editor;
import io.reprise.server.policies.Policies;
import io.reprise.server.policies.Saved;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.Source;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.traffic.Report;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The running canaries, at most one a service. Each step is stored before any agent hears of it. */
@Singleton
class Canaries {
    private static final Logger LOG = Logger.getLogger(Canaries.class);
    private static final int LONGEST_COMMENT = 1000;

    private final CanaryStore store;
    private final Policies policies;
    private final Editor editor;
    private final Pauses pauses;
    private final Declarations declarations;
    private final Fleet fleet;
    private final Trials trials;
    private final Clock clock;
    private final Map<String, Run> byService = new ConcurrentHashMap<>();

    Canaries(
            CanaryStore store,
            Policies policies,
            Editor editor,
            Pauses pauses,
            Declarations declarations,
            Fleet fleet,
            Trials trials,
            Clock clock) {
        this.store = store;
        this.policies = policies;
        this.editor = editor;
        this.pauses = pauses;
        this.declarations = declarations;
        this.fleet = fleet;
        this.trials = trials;
        this.clock = clock;
    }

    void onStart(@Observes StartupEvent start, Loops loops) {
        resume();
        loops.every(Duration.ofSeconds(1), Loop.HOUSEKEEPING, "Judging canaries", this::review);
    }

    /** Takes up the stored canaries with the members they had. Their comparisons start afresh. */
    synchronized void resume() {
        for (Canary canary : store.list(new Where().and("state = ?", CanaryState.RUNNING), Integer.MAX_VALUE)) {
            Roster roster =
                    new Roster(canary.percent(), new Random(), clock.instant().plus(Roster.GRACE));
            run(canary, roster, store.members(canary.id()));
        }
    }

    void count(@Observes Report report) {
        Run run = byService.get(report.service());
        Holding holding = run == null ? null : fleet.holding(report.service(), report.instance());
        if (run != null && holding != null) {
            run.count(report, holding, pauses.active());
        }
    }

    synchronized Canary start(Change change, CanaryOptions.Terms terms, String author) {
        Run other = byService.get(change.service());
        if (other != null && !endIfOvertaken(other)) {
            throw new ApiException(
                    409,
                    "canary-running",
                    "Canary " + other.canary.id() + " of " + change.service()
                            + " is still running. Promote it or roll it back first.");
        }
        Set<String> connected = fleet.instances(change.service());
        if (connected.size() < 2) {
            throw new ApiException(
                    409,
                    "too-few-agents",
                    "A canary needs two connected agents, one to try it and one to compare with, and "
                            + change.service() + " has " + connected.size() + ".");
        }
        Instant now = clock.instant();
        Roster roster = new Roster(terms.percent(), new Random(), Instant.MIN);
        Set<String> members = roster.review(Set.of(), connected, now);
        return run(store.create(change, terms, members, author, now), roster, members)
                .describe(fleet, now);
    }

    /** Saves the canary's entry with the rights of the current request. */
    synchronized Canary promote(long id, String author, String reason) {
        Run run = running(id);
        Saved saved = editor.save(edits(run), Source.CANARY, commentOf(run, reason), guard(run));
        return end(run, CanaryState.PROMOTED, author, reason, saved.revision());
    }

    synchronized Canary rollBack(long id, String author, String reason) {
        return end(running(id), CanaryState.ROLLED_BACK, author, reason, null);
    }

    /** A stored canary, with its agents and assessment of the moment if it is running. */
    Canary describe(Canary stored) {
        Run run = byService.get(stored.service());
        return stored.state() == CanaryState.RUNNING && run != null && run.canary.id() == stored.id()
                ? run.describe(fleet, clock.instant())
                : stored;
    }

    synchronized void review() {
        for (Run run : byService.values()) {
            if (!endIfOvertaken(run)) {
                reviewMembers(run);
                judge(run);
            }
        }
    }

    private void reviewMembers(Run run) {
        Set<String> before = run.trial().members();
        Set<String> members = run.roster.review(before, fleet.instances(run.canary.service()), clock.instant());
        if (!members.equals(before)) {
            store.setMembers(run.canary.id(), members);
            run.setMembers(members);
            trials.put(run.trial());
        }
    }

    private void judge(Run run) {
        Instant now = clock.instant();
        run.follow(policies.catalog());
        Assessment assessment = run.assess(now);
        Instant promoteAt = run.canary.promoteAt();
        if (assessment.verdict() == Verdict.WORSE && run.canary.autoRollback()) {
            end(run, CanaryState.ROLLED_BACK, Audit.SERVER, assessment.summary(), null);
        } else if (assessment.verdict() == Verdict.FINE && promoteAt != null && !now.isBefore(promoteAt)) {
            promoteUnasked(run, assessment.summary());
        }
    }

    private void promoteUnasked(Run run, String grounds) {
        try {
            Saved saved = editor.saveAsServer(
                    edits(run), Source.CANARY, run.canary.started().author(), commentOf(run, ""), guard(run));
            end(run, CanaryState.PROMOTED, Audit.SERVER, grounds, saved.revision());
        } catch (ApiException refused) {
            if (!endIfOvertaken(run)) {
                String why = "It can no longer be saved: " + refused.problem().detail();
                end(run, CanaryState.ROLLED_BACK, Audit.SERVER, Ascii.truncate(why, LONGEST_COMMENT, "..."), null);
            }
        }
    }

    /** Saving the canary's very entry promotes it, which also settles a promotion that a crash cut short. */
    private boolean endIfOvertaken(Run run) {
        Catalog catalog = policies.catalog();
        if (!run.trial().isOvertakenIn(catalog)) {
            return false;
        }
        Revision by = requireNonNull(catalog.lastChange(new EntryId(Kind.SERVICE, run.canary.service())));
        boolean same = catalog.service(run.canary.service()).equals(run.canary.entry());
        end(
                run,
                same ? CanaryState.PROMOTED : CanaryState.SUPERSEDED,
                by.author(),
                "Revision " + by.number() + (same ? " saved the same entry." : " changed the service's entry."),
                by.number());
        return true;
    }

    private Run run(Canary canary, Roster roster, Set<String> members) {
        Run run = new Run(canary, roster, members, policies.catalog(), declarations);
        byService.put(canary.service(), run);
        trials.put(run.trial());
        return run;
    }

    private Canary end(Run run, CanaryState state, String author, String reason, @Nullable Long revision) {
        Instant now = clock.instant();
        Canary ended = store.end(run.canary.id(), state, new CanaryAct(author, now, reason), revision, run.assess(now));
        byService.remove(ended.service());
        trials.remove(ended.service());
        LOG.infof(
                "Canary %d of %s is %s. %s",
                ended.id(), ended.service(), word(state), ended.assessment().summary());
        return ended;
    }

    private Run running(long id) {
        for (Run run : byService.values()) {
            if (run.canary.id() == id && !endIfOvertaken(run)) {
                return run;
            }
        }
        throw new ApiException(
                409,
                "canary-ended",
                "Canary " + id + " has already been " + word(store.get(id).state()) + ".");
    }

    private static String word(CanaryState state) {
        return Ascii.toLowerCase(state.name()).replace('_', ' ');
    }

    private static List<Edit> edits(Run run) {
        return List.of(new Edit(new EntryId(Kind.SERVICE, run.canary.service()), run.canary.entry()));
    }

    private static String commentOf(Run run, String reason) {
        String why = reason.isEmpty() ? run.canary.started().reason() : reason;
        String comment = "Promoted canary " + run.canary.id() + (why.isEmpty() ? "" : ": " + why);
        return Ascii.truncate(comment, LONGEST_COMMENT, "...");
    }

    private static Consumer<Proposal> guard(Run run) {
        return proposal -> {
            if (run.trial().isOvertakenIn(proposal.before())) {
                throw new ApiException(409, "canary-ended", "The service's entry has just been changed.");
            }
        };
    }
}
