package io.reprise.server.policy.plan;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.change.Drift;
import io.reprise.server.policy.change.EntryDiff;
import io.reprise.server.policy.change.Proposal;
import io.reprise.server.policy.lint.Finding;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.ServiceEntry;
import io.reprise.server.traffic.RouteId;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.Stream;

/** Makes plans. */
public final class Planner {
    private final LiveFleet fleet;
    private final RouteLint lint;
    private final Instant now;
    private final int limit;

    /** No list in a plan is longer than {@code limit}. */
    public Planner(LiveFleet fleet, RouteLint lint, Instant now, int limit) {
        this.fleet = fleet;
        this.lint = lint;
        this.now = now;
        this.limit = limit;
    }

    /** The plan of a proposal, with what the caller has found out about saving it. */
    public Plan plan(Proposal proposal, List<Refusal> refusals, List<Drift> drift, List<String> kept) {
        return plan(proposal, refusals, drift, kept, canariesEndedBy(proposal.changes()));
    }

    /** The plan of a change that is only looked at. Nobody is about to save it, so it ends no canary. */
    public Plan compare(Proposal proposal) {
        return plan(proposal, List.of(), List.of(), List.of(), List.of());
    }

    private Plan plan(
            Proposal proposal,
            List<Refusal> refusals,
            List<Drift> drift,
            List<String> kept,
            List<Plan.EndedCanary> canaries) {
        List<Edit> changes = proposal.changes();
        ForkJoinTask<String> id = meanwhile(() -> PlanId.of(proposal));
        ForkJoinTask<List<EntryDiff>> entries = meanwhile(() -> first(changes).stream()
                .map(change -> EntryDiff.of(proposal.before(), change, limit))
                .toList());
        Effects effects;
        try {
            effects = effects(proposal);
        } catch (IllegalArgumentException outOfRange) {
            // No policy can be made of a value that is out of range, and a refusal already names it.
            if (refusals.isEmpty()) {
                throw outOfRange;
            }
            effects = Effects.NONE;
        }
        return new Plan(
                id.join(),
                effects.policyCount > 0
                        || !canaries.isEmpty()
                        || !refusals.isEmpty()
                        || !changes.stream().allMatch(change -> onlyRewords(proposal.before(), change)),
                new Plan.Totals(
                        changes.size(),
                        effects.policyCount,
                        effects.routeCount,
                        effects.agents.stream()
                                .mapToInt(Plan.AgentCount::agents)
                                .sum(),
                        effects.agents.size(),
                        canaries.size(),
                        effects.loadCount,
                        drift.size(),
                        kept.size(),
                        effects.findings.size()),
                entries.join(),
                effects.policies,
                first(effects.agents),
                first(canaries),
                effects.loads,
                first(drift),
                first(kept),
                first(effects.findings),
                refusals);
    }

    private List<Plan.EndedCanary> canariesEndedBy(List<Edit> changes) {
        Map<String, Long> running = fleet.canaries();
        return changes.stream()
                .map(Edit::id)
                .filter(id -> id.kind() == Kind.SERVICE)
                .flatMap(id -> Stream.ofNullable(running.get(id.name()))
                        .map(canary -> new Plan.EndedCanary(canary, id.name())))
                .toList();
    }

    private Effects effects(Proposal proposal) {
        Set<String> edited = new TreeSet<>();
        Set<RouteId> toLint = new LinkedHashSet<>();
        // A file that changes nothing is still linted, so that a finding does not vanish by being applied.
        for (Edit edit : proposal.edits()) {
            String name = edit.id().name();
            if (edit.entry() instanceof ServiceEntry service
                    && (proposal.changes().isEmpty()
                            || !service.equals(proposal.before().get(edit.id())))) {
                service.allCalls().keySet().forEach(target -> toLint.add(new RouteId(name, target)));
            }
        }
        if (proposal.changes().isEmpty()) {
            return new Effects(0, 0, 0, List.of(), List.of(), List.of(), lint.ofRoutes(proposal.after(), toLint));
        }
        proposal.changes().stream()
                .filter(change -> change.id().kind() == Kind.SERVICE)
                .forEach(change -> edited.add(change.id().name()));

        InForce before = new InForce(proposal.before(), fleet, now);
        InForce after = before.after(proposal);
        PolicyChanges policies = new PolicyChanges(before, after, edited);
        Map<RouteId, Hop> hops = after.hops();
        policies.routes().stream().filter(hops::containsKey).forEach(toLint::add);
        ForkJoinTask<List<Finding>> findings = meanwhile(() -> lint.ofRoutes(proposal.after(), toLint));
        LoadChanges loads = new LoadChanges(before.hops(), hops, policies.routes());
        return new Effects(
                policies.count(),
                policies.routes().size(),
                loads.count(),
                policies.first(limit),
                policies.callers().stream()
                        .map(service -> new Plan.AgentCount(service, fleet.agentsOf(service)))
                        .filter(count -> count.agents() > 0)
                        .toList(),
                loads.first(limit),
                findings.join());
    }

    /** Whether a change could mean nothing beyond the policies that it resolves to. */
    private static boolean onlyRewords(Catalog before, Edit change) {
        return before.get(change.id()) instanceof ServiceEntry old
                && change.entry() instanceof ServiceEntry next
                && old.allHosts().equals(next.allHosts())
                && old.allCalls().keySet().equals(next.allCalls().keySet());
    }

    /** Starts a part that reads only what does not change. If no core takes it up, joining does it. */
    private static <T> ForkJoinTask<T> meanwhile(Callable<T> part) {
        return ForkJoinTask.adapt(part).fork();
    }

    private <T> List<T> first(List<T> all) {
        return all.stream().limit(limit).toList();
    }

    private record Effects(
            int policyCount,
            int routeCount,
            int loadCount,
            List<Plan.PolicyDiff> policies,
            List<Plan.AgentCount> agents,
            List<Plan.LoadDiff> loads,
            List<Finding> findings) {
        static final Effects NONE = new Effects(0, 0, 0, List.of(), List.of(), List.of(), List.of());
    }
}
