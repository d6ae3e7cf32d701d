package io.reprise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Prints the sections of a plan, or of what an apply did. An empty section prints nothing. */
final class Report {
    private final PrintStream out;

    Report(PrintStream out) {
        this.out = out;
    }

    static String count(int number, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : many);
    }

    void entries(List<Plan.EntryDiff> entries, int total) {
        section(
                "Entries",
                entries.size(),
                total,
                () -> entries.forEach(entry -> {
                    line(1, entry.action() + " " + entry.kind() + " " + entry.name());
                    fields(entry.fields(), entry.fieldCount());
                }));
    }

    /** Routes that change alike, as under one template, share one list of fields. */
    void policies(List<Plan.PolicyDiff> policies, int total) {
        Map<List<Plan.FieldChange>, List<Plan.PolicyDiff>> alike = new LinkedHashMap<>();
        policies.forEach(each ->
                alike.computeIfAbsent(each.fields(), first -> new ArrayList<>()).add(each));
        section(
                "Policies in force",
                policies.size(),
                total,
                () -> alike.forEach((fields, routes) -> {
                    routes.forEach(route -> line(1, route.describe()));
                    fields(fields, fields.size());
                }));
    }

    void loads(List<Plan.LoadDiff> loads, int total) {
        section("Worst case: attempts at each target from one request", loads.size(), total, () -> {
            Table table = new Table("TARGET", "ALL PATHS", "WORST PATH", "");
            for (Plan.LoadDiff each : loads) {
                Load shown = each.after() != null ? each.after() : requireNonNull(each.before());
                table.add(
                        each.target(),
                        fromTo(each, Load::attempts),
                        fromTo(each, Load::pathAttempts),
                        shown.describePath());
            }
            table.lines().forEach(row -> line(1, row));
            if (loads.stream()
                    .anyMatch(each -> each.after() != null && !each.after().exact())) {
                line(1, "A count with + is at least that: a cycle on the way has too many paths to try them all.");
            }
        });
    }

    private static String fromTo(Plan.LoadDiff diff, ToLongFunction<Load> count) {
        return Stream.of(diff.before(), diff.after())
                .map(load -> load == null ? "none" : load.describe(count.applyAsLong(load)))
                .distinct()
                .collect(joining(" -> "));
    }

    void agents(List<Plan.AgentCount> agents, int total) {
        section(
                "Live agents",
                agents.size(),
                total,
                () -> agents.forEach(each -> line(1, each.service() + ": " + count(each.agents(), "agent", "agents"))));
    }

    void canaries(List<Plan.EndedCanary> canaries, int total) {
        section(
                "Canaries that this ends",
                canaries.size(),
                total,
                () -> canaries.forEach(each -> line(1, "canary " + each.id() + " of " + each.service())));
    }

    void findings(List<Finding> findings, int total) {
        section(
                "Lint",
                findings.size(),
                total,
                () -> findings.forEach(finding -> {
                    ByteArrayOutputStream text = new ByteArrayOutputStream();
                    finding.print(new PrintStream(text, true, UTF_8));
                    text.toString(UTF_8).lines().forEach(each -> line(1, each));
                }));
    }

    void kept(List<String> paths, int total) {
        section(
                "Kept: stored, and not in the file (--prune and --delete remove)",
                paths.size(),
                total,
                () -> paths.forEach(path -> line(1, path)));
    }

    void drift(String title, List<Plan.Drift> drift, int total) {
        section(
                title,
                drift.size(),
                total,
                () -> drift.forEach(each -> {
                    line(1, each.describe());
                    fields(each.fields(), each.fieldCount());
                }));
    }

    private void section(String title, int shown, int total, Runnable body) {
        if (total > 0) {
            out.println(title);
            body.run();
            leftOut(1, total - shown);
            out.println();
        }
    }

    private void fields(List<Plan.FieldChange> fields, int total) {
        fields.forEach(field -> line(2, field.describe()));
        leftOut(2, total - fields.size());
    }

    private void leftOut(int depth, int number) {
        if (number > 0) {
            line(depth, "... and " + count(number, "more", "more") + "; raise --limit to see them");
        }
    }

    /** Names and comments are other people's text, which must not move the cursor or pass for a line of the plan. */
    private void line(int depth, String text) {
        out.println("  ".repeat(depth) + text.replaceAll("\\p{Cc}", " "));
    }
}
