package io.reprise.server.canaries;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.agents.Fleet;
import io.reprise.server.api.ApiException;
import io.reprise.server.audit.Audit;
import io.reprise.server.canaries.Canary.CanaryAct;
import io.reprise.server.canary.Assessment;
import io.reprise.server.canary.Roster;
import io.reprise.server.canary.Verdict;
import io.reprise.server.cluster.Leadership;
import io.reprise.server.cluster.SharedState;
import io.reprise.server.cluster.Term;
import io.reprise.server.cluster.Topic;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.policies.Editor;
import io.reprise.server.policies.Policies;
import io.reprise.server.policies.Saved;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Revision;
import io.reprise.server.policy.Source;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The steps of canaries, of which a service has at most one running. Each is stored before any agent hears of it. */
@Singleton
class Canaries {
    private static final Logger LOG = Logger.getLogger(Canaries.class);
    private static final int LONGEST_COMMENT = 1000;

    private final CanaryStore store;
    private final Runs runs;
    private final SharedState shared;
    private final Leadership leadership;
    private final Policies policies;
    private final Editor editor;
    private final Fleet fleet;
    private final Clock clock;

    Canaries(
            CanaryStore store,
            Runs runs,
            SharedState shared,
            Leadership leadership,
            Policies policies,
            Editor editor,
            Fleet fleet,
            Clock clock) {
        this.store = store;
        this.runs = runs;
        this.shared = shared;
        this.leadership = leadership;
        this.policies = policies;
        this.editor = editor;
        this.fleet = fleet;
        this.clock = clock;
    }

    void onStart(@Observes StartupEvent start, Loops loops) {
        loops.every(Duration.ofSeconds(1), Loop.HOUSEKEEPING, "Judging canaries", this::review);
    }

    Canary start(Change change, CanaryOptions.Terms terms, String author) {
        return runs.describe(shared.change(Topic.CANARIES, () -> create(change, terms, author)));
    }

    private Canary create(Change change, CanaryOptions.Terms terms, String author) {
        Run other = runs.of(change.service());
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
        return store.create(change, terms, members, author, now);
    }

    /** Saves the canary's entry with the rights of the current request. */
    Canary promote(long id, String author, String reason) {
        return whileRunning(id, run -> {
            Saved saved = editor.save(edits(run), Source.CANARY, commentOf(run, reason), guard(run));
            return end(run, CanaryState.PROMOTED, author, reason, saved.revision());
        });
    }

    Canary rollBack(long id, String author, String reason) {
        return whileRunning(id, run -> end(run, CanaryState.ROLLED_BACK, author, reason, null));
    }

    private Canary whileRunning(long id, Function<Run, Canary> step) {
        return shared.change(
                        Topic.CANARIES,
                        () -> runs.withId(id)
                                .filter(run -> !endIfOvertaken(run))
                                .map(step))
                .orElseThrow(() -> new ApiException(
                        409,
                        "canary-ended",
                        "Canary " + id + " has already been "
                                + word(store.get(id).state()) + "."));
    }

    /** Every node keeps its rosters and comparisons up to date. Only the leader acts on them. */
    synchronized void review() {
        for (Run run : runs.all()) {
            Instant now = clock.instant();
            Set<String> members = run.roster.review(run.trial().members(), fleet.instances(run.canary.service()), now);
            Assessment assessment = runs.judge(run);
            Instant promoteAt = run.canary.promoteAt();
            Term term = leadership.term();
            if (term == null) {
                continue;
            }
            if (run.trial().isOvertakenIn(policies.catalog())) {
                unasked(run, term, () -> {});
            } else if (assessment.verdict() == Verdict.WORSE && run.canary.autoRollback()) {
                unasked(run, term, () -> end(run, CanaryState.ROLLED_BACK, Audit.SERVER, assessment.summary(), null));
            } else if (assessment.verdict() == Verdict.FINE && promoteAt != null && !now.isBefore(promoteAt)) {
                unasked(run, term, () -> promoteUnasked(run, term, assessment.summary()));
            } else if (!members.equals(run.trial().members())) {
                unasked(run, term, () -> store.setMembers(run.canary.id(), members));
            }
        }
    }

    /** Takes a step, unless someone has ended the canary or saved its service meanwhile. */
    private void unasked(Run run, Term term, Runnable step) {
        shared.change(Topic.CANARIES, () -> {
            if (run.equals(runs.of(run.canary.service())) && !endIfOvertaken(run)) {
                step.run();
            }
            term.require();
            return run;
        });
    }

    private void promoteUnasked(Run run, Term term, String grounds) {
        try {
            Saved saved = editor.saveAsServer(
                    edits(run),
                    Source.CANARY,
                    run.canary.started().author(),
                    commentOf(run, ""),
                    guard(run).andThen(proposal -> term.require()));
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

    private Canary end(Run run, CanaryState state, String author, String reason, @Nullable Long revision) {
        Instant now = clock.instant();
        Canary ended =
                store.end(run.canary.id(), state, new CanaryAct(author, now, reason), revision, runs.assessmentOf(run));

        LOG.infof(
                "Canary %d of %s is %s. %s",
                ended.id(), ended.service(), word(state), ended.assessment().summary());
        return ended;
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
