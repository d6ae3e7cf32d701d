package io.reprise.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.PrintStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a change would do, as the server reports it. */
record Plan(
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
        List<Server.FieldError> refusals) {

    void print(PrintStream out) {
        Report report = new Report(out);
        report.entries(entries, totals.entries);
        report.policies(policies, totals.policies);
        report.loads(loads, totals.loads);
        report.agents(agents, totals.agentServices);
        report.canaries(canaries, totals.canaries);
        report.findings(findings, totals.findings);
        report.kept(kept, totals.kept);
        report.drift("Drift: this would undo changes made outside files", drift, totals.drift);
        out.println(summary());
        if (totals.drift > 0) {
            out.println("apply will refuse it. Bring the file up to date, or pass --overwrite.");
        }
    }

    /** Fails with the refusals, if there are any. */
    void requireAllowed(String what) {
        if (!refusals.isEmpty()) {
            throw new Failure(what + " would be refused:\n"
                    + refusals.stream().map(each -> "  " + each.describe()).collect(joining("\n")));
        }
    }

    private String summary() {
        if (totals.entries == 0) {
            return refusals.isEmpty() ? "No change." : "Nothing can be changed.";
        }
        if (!changed) {
            return "No change in force: this only writes the same policies another way.";
        }
        return "Plan: " + Report.count(totals.entries, "entry", "entries") + " to change, affecting "
                + Report.count(totals.routes, "route", "routes") + " and "
                + Report.count(totals.agents, "live agent", "live agents") + ".";
    }

    record Totals(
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

    record FieldChange(
            String field, @Nullable String before, @Nullable String after) {
        String describe() {
            if (before == null) {
                return "+ " + field + ": " + after;
            }
            return after == null ? "- " + field + ": " + before : "~ " + field + ": " + before + " -> " + after;
        }
    }

    record EntryDiff(String kind, String name, String action, int fieldCount, List<FieldChange> fields) {}

    record PolicyDiff(
            @Nullable String caller,
            @Nullable String target,
            @Nullable String operation,
            List<FieldChange> fields) {
        String describe() {
            return requireNonNullElse(caller, "(any other caller)") + " > "
                    + requireNonNullElse(target, "(any other target)")
                    + (operation == null ? "" : ", operation " + operation);
        }
    }

    record AgentCount(String service, int agents) {}

    record EndedCanary(long id, String service) {}

    record LoadDiff(
            String target, @Nullable Load before, @Nullable Load after) {}

    record Drift(
            String kind,
            String name,
            @Nullable Long revision,
            String source,
            String author,
            String time,
            String comment,
            int fieldCount,
            List<FieldChange> fields) {
        String describe() {
            return kind + " " + name + ": " + source + " by " + author + " at " + Table.seconds(time)
                    + (revision == null ? "" : " in revision " + revision)
                    + (comment.isEmpty() ? "" : " (" + comment + ")");
        }
    }
}
