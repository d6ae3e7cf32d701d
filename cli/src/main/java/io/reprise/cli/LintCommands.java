package io.reprise.cli;

import java.io.PrintStream;
import java.util.List;
import org.apache.commons.cli.CommandLine;

/** {@code lint} and {@code schema}. */
final class LintCommands {
    /** The most that the server gives at once. */
    private static final int MOST_FINDINGS = 10_000;

    private final Server server;
    private final PrintStream out;

    LintCommands(Server server, PrintStream out) {
        this.server = server;
        this.out = out;
    }

    void lint(Arguments arguments) {
        CommandLine line = arguments
                .option("severity")
                .flag("strict")
                .flag("json")
                .parse("[SERVICE | CALLER TARGET] [--severity warning|advice|note] [--strict] [--json]", 0, 2);
        List<String> names = line.getArgList();
        List<String> filters = names.size() == 1 ? List.of("service") : List.of("caller", "target");
        StringBuilder path = new StringBuilder("/lint?limit=" + MOST_FINDINGS);
        for (int i = 0; i < names.size(); i++) {
            path.append('&').append(filters.get(i)).append('=').append(Server.encode(names.get(i)));
        }
        if (line.hasOption("severity")) {
            path.append("&severity=").append(Server.encode(line.getOptionValue("severity")));
        }
        String json = server.get(path.toString(), Server.JSON);
        Page page = Server.parse(json, Page.class);
        if (!JsonOption.printed(line, json, out)) {
            print(page);
        }
        if (line.hasOption("strict") && page.counts().warnings() > 0) {
            throw new Failure("There are warnings, and --strict allows none.");
        }
    }

    private void print(Page page) {
        for (Finding finding : page.findings()) {
            finding.print(out);
            out.println();
        }
        if (page.total() > page.findings().size()) {
            out.println(
                    (page.total() - page.findings().size()) + " more are not shown. Name a service to see its own.");
        }
        Totals counts = page.counts();
        out.println(
                "Warnings: " + counts.warnings() + ". Advice: " + counts.advice() + ". Notes: " + counts.notes() + ".");
    }

    void schema(Arguments arguments) {
        arguments.parse("", 0, 0);
        out.println(server.get("/schema", "application/schema+json"));
    }

    record Page(Totals counts, int total, List<Finding> findings) {}

    record Totals(int warnings, int advice, int notes) {}
}
