package io.reprise.server.policy.plan;

import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.change.Drift;
import io.reprise.server.policy.change.EntryDiff;
import io.reprise.server.policy.change.FieldChange;
import io.reprise.server.policy.lint.Finding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a change would do. Each list is cut at a limit, and {@code totals} has its full length.
 *
 * @param id binds an apply to this plan
 * @param changed false if there is nothing to save, or only another way of writing what is already in force
 * @param entries what changes in the text
 * @param policies what changes in force
 * @param agents the live agents whose policies change, by service
 * @param canaries the running ones that it ends, by changing their service's entry
 * @param loads the targets whose worst case or policies change, the steepest rise first
 * @param drift the changes made outside files that a file would undo
 * @param kept the paths of what a file leaves out of its services, and so leaves as it is
 * @param findings what lint says of the routes that change
 * @param refusals why the caller may not save it
 */
public record Plan(
        String id,
        boolean changed,
        Totals totals,
        List<EntryDiff> entries,
        List<PolicyDiff> policies,
        List<AgentCount> agents,
        List<EndedCanary> canaries,
        List<LoadDiff> loads,
        List<Drift> drift,
        List<String> kept,
        List<Finding> findings,
        List<Refusal> refusals) {

    /**
     * Exact counts, whatever the lists leave out.
     *
     * @param routes the routes that have a row in {@code policies}, for themselves or an operation
     * @param agentServices the services that the {@code agents} belong to
     */
    public record Totals(
            int entries,
            int policies,
            int routes,
            int agents,
            int agentServices,
            int canaries,
            int loads,
            int drift,
            int kept,
            int findings) {}

    public record AgentCount(String service, int agents) {}

    public record EndedCanary(long id, String service) {}

    /**
     * One policy in force that changes.
     *
     * @param caller null for any caller that has no entry
     * @param target null for any target that has no entry
     */
    public record PolicyDiff(
            @Nullable String caller,
            @Nullable String target,
            @Nullable String operation,
            List<FieldChange> fields) {}

    /** The worst case at a target; null on a side where no route leads to it. */
    public record LoadDiff(
            String target, @Nullable Load before, @Nullable Load after) {}
}
