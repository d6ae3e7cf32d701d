package io.reprise.server.canaries;

import io.reprise.server.agents.Fleet;
import io.reprise.server.agents.Holding;
import io.reprise.server.agents.Trial;
import io.reprise.server.canary.Assessment;
import io.reprise.server.canary.Candidate;
import io.reprise.server.canary.Cohort;
import io.reprise.server.canary.Comparison;
import io.reprise.server.canary.Roster;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.model.Durations;
import io.reprise.server.policy.resolve.FleetPause;
import io.reprise.server.traffic.Report;
import io.reprise.telemetry.Sample;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A running canary, as held in memory. Any thread may count and describe; {@link Canaries} does the rest in turn. */
final class Run {
    /** A report covers about the second before it. */
    private static final Duration REPORTED = Duration.ofSeconds(1);

    final Canary canary;
    final Roster roster;

    private final Declarations declarations;
    private final Instant since;

    /** What the leader last found. */
    volatile @Nullable Assessment leaders;

    private volatile Trial trial;
    private volatile Comparison comparison;
    private Catalog comparedUnder;

    Run(Canary canary, Roster roster, Set<String> members, Catalog catalog, Declarations declarations, Instant since) {
        this.since = since;
        this.canary = canary;
        this.roster = roster;
        this.declarations = declarations;
        trial = trialOf(canary, members);
        comparedUnder = catalog;
        comparison = new Comparison(candidateIn(catalog), Durations.parse(canary.period()));
    }

    Trial trial() {
        return trial;
    }

    void setMembers(Set<String> members) {
        trial = trialOf(canary, members);
    }

    /** Counts a report for the cohort whose snapshot its agent held throughout. A pause hides what a policy does. */
    void count(Report report, Holding holding, List<FleetPause> pauses) {
        Long held = holding.canary();
        // An earlier report may have been made under other templates and caps.
        if (report.at().isBefore(since)
                || report.at().isBefore(holding.since().plus(REPORTED))
                || (held != null && held != canary.id())) {
            return;
        }
        List<Sample> unpaused = report.samples().stream()
                .filter(sample -> pauses.stream().noneMatch(pause -> pause.covers(canary.service(), sample.target())))
                .toList();
        comparison.add(held == null ? Cohort.REST : Cohort.CANARY, report.instance(), report.at(), unpaused);
    }

    /** Starts the comparison afresh if a template, a cap or a target's entry has changed either cohort's policies. */
    void follow(Catalog catalog) {
        if (catalog.revision() != comparedUnder.revision()) {
            Candidate candidate = candidateIn(catalog);
            if (!candidate.comparesTheSameAs(candidateIn(comparedUnder))) {
                comparison = new Comparison(candidate, Durations.parse(canary.period()));
            }
            comparedUnder = catalog;
        }
    }

    Assessment assess(Instant now) {
        return comparison.assess(now);
    }

    Canary describe(Fleet fleet, Assessment assessment) {
        Set<String> connected = fleet.instances(canary.service());
        long holding = connected.stream()
                .map(instance -> fleet.holding(canary.service(), instance))
                .filter(held -> held != null && Long.valueOf(canary.id()).equals(held.canary()))
                .count();
        return new Canary(
                canary.id(),
                canary.service(),
                canary.state(),
                canary.baseRevision(),
                canary.entry(),
                canary.changes(),
                canary.percent(),
                canary.period(),
                canary.autoRollback(),
                canary.promoteAt(),
                canary.started(),
                null,
                null,
                new Canary.CanaryAgents(connected.size(), trial.members().size(), (int) holding),
                assessment);
    }

    private Candidate candidateIn(Catalog catalog) {
        return new Candidate(catalog, canary.service(), canary.entry(), declarations);
    }

    private static Trial trialOf(Canary canary, Set<String> members) {
        return new Trial(canary.id(), canary.service(), canary.baseRevision(), canary.entry(), members);
    }
}
