package io.reprise.server.canaries;

import com.google.common.collect.Sets;
import io.quarkus.runtime.StartupEvent;
import io.reprise.server.agents.Fleet;
import io.reprise.server.agents.Holding;
import io.reprise.server.agents.Trials;
import io.reprise.server.api.Where;
import io.reprise.server.canary.Assessment;
import io.reprise.server.canary.Roster;
import io.reprise.server.cluster.Codec;
import io.reprise.server.cluster.Feed;
import io.reprise.server.cluster.Leadership;
import io.reprise.server.cluster.Origin;
import io.reprise.server.cluster.SharedState;
import io.reprise.server.cluster.Topic;
import io.reprise.server.pauses.Pauses;
import io.reprise.server.policies.Policies;
import io.reprise.server.policy.Declarations;
import io.reprise.server.traffic.Report;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The running canaries as this node holds them. Every node compares their cohorts, so that the next leader need not start
 * over, and all show what the leader finds.
 */
@Singleton
class Runs {
    private final CanaryStore store;
    private final SharedState shared;
    private final Policies policies;
    private final Pauses pauses;
    private final Declarations declarations;
    private final Fleet fleet;
    private final Trials trials;
    private final Feed feed;
    private final Leadership leadership;
    private final Clock clock;
    private final Feed.Channel<Assessed> channel;
    private final Map<String, Run> byService = new ConcurrentHashMap<>();

    Runs(
            CanaryStore store,
            SharedState shared,
            Policies policies,
            Pauses pauses,
            Declarations declarations,
            Fleet fleet,
            Trials trials,
            Feed feed,
            Leadership leadership,
            Clock clock) {
        this.store = store;
        this.shared = shared;
        this.policies = policies;
        this.pauses = pauses;
        this.declarations = declarations;
        this.fleet = fleet;
        this.trials = trials;
        this.feed = feed;
        this.leadership = leadership;
        this.clock = clock;
        channel = feed.open("canaries", Codec.json(Assessed.class), this::adopt);
    }

    record Assessed(long canary, Assessment assessment) {}

    void start(@Observes StartupEvent start) {
        shared.follow(Topic.CANARIES, this::read);
    }

    /** Takes up the stored canaries with their members. */
    void read(boolean afresh) {
        List<Canary> running = store.list(new Where().and("state = ?", CanaryState.RUNNING), Integer.MAX_VALUE);
        // Or the agents of one that has been promoted would be sent the old entry for a moment.
        shared.catchUp(Topic.POLICIES);
        for (String service : Sets.difference(
                Set.copyOf(byService.keySet()),
                running.stream().map(Canary::service).collect(Collectors.toSet()))) {
            byService.remove(service);
            trials.remove(service);
        }
        for (Canary canary : running) {
            Run run = byService.get(canary.service());
            Set<String> members = store.members(canary.id());
            if (run == null || !run.canary.equals(canary)) {
                Instant now = clock.instant();
                Roster roster =
                        new Roster(canary.percent(), new Random(), afresh ? now.plus(Roster.GRACE) : Instant.MIN);
                roster.review(members, Sets.union(members, fleet.instances(canary.service())), now);
                run = new Run(canary, roster, members, policies.catalog(), declarations, now);
                byService.put(canary.service(), run);
            } else if (members.equals(run.trial().members()) && !afresh) {
                continue;
            }
            run.setMembers(members);
            trials.put(run.trial());
        }
    }

    void count(@Observes Report report) {
        Run run = byService.get(report.service());
        Holding holding = run == null ? null : fleet.holding(report.service(), report.instance());
        if (run != null && holding != null) {
            run.count(report, holding, pauses.active());
        }
    }

    List<Run> all() {
        return List.copyOf(byService.values());
    }

    @Nullable
    Run of(String service) {
        return byService.get(service);
    }

    Optional<Run> withId(long id) {
        return byService.values().stream().filter(run -> run.canary.id() == id).findAny();
    }

    /** This node's own finding, which the others are told if it leads. */
    Assessment judge(Run run) {
        run.follow(policies.catalog());
        Assessment assessment = run.assess(feed.settled());
        if (leadership.leads()) {
            channel.publish(new Assessed(run.canary.id(), assessment));
        }
        return assessment;
    }

    Assessment assessmentOf(Run run) {
        Assessment leaders = leadership.leads() ? null : run.leaders;
        return leaders != null ? leaders : run.assess(feed.settled());
    }

    /** A stored canary, with its agents and assessment of the moment if it is running. */
    Canary describe(Canary stored) {
        Run run = byService.get(stored.service());
        return stored.state() == CanaryState.RUNNING && run != null && run.canary.id() == stored.id()
                ? run.describe(fleet, assessmentOf(run))
                : stored;
    }

    private void adopt(Assessed news, Origin origin) {
        if (origin.leads()) {
            withId(news.canary()).ifPresent(run -> run.leaders = news.assessment());
        }
    }
}
