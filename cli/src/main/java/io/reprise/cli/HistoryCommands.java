package io.reprise.cli;

import static io.reprise.cli.FileCommands.query;
import static java.util.stream.Collectors.joining;

import java.io.PrintStream;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.jspecify.annotations.Nullable;

/** {@code history}, {@code diff}, {@code rollback} and {@code audit}. */
final class HistoryCommands {
    private static final String ENTRY_USAGE = "[--service NAME | --kind KIND --name NAME]";
    private static final int MOST_NAMED = 3;

    private final Server server;
    private final PrintStream out;

    HistoryCommands(Server server, PrintStream out) {
        this.server = server;
        this.out = out;
    }

    void history(Arguments arguments) {
        CommandLine line = ofEntry(arguments)
                .option("before")
                .option("limit")
                .parse(ENTRY_USAGE + " [--before NUMBER] [--limit N] [--json]", 0, 0);
        String json =
                server.get("/revisions?" + query(line, "service", "kind", "name", "before", "limit"), Server.JSON);
        if (JsonOption.printed(line, json, out)) {
            return;
        }
        Table table = new Table("REVISION", "TIME", "AUTHOR", "SOURCE", "CHANGES", "COMMENT");
        for (Summary each : Server.parse(json, Summary[].class)) {
            Revision revision = each.revision();
            table.add(
                    Long.toString(revision.number()),
                    Table.seconds(revision.time()),
                    revision.author(),
                    revision.source(),
                    each.describe(),
                    revision.comment());
        }
        table.printOr("No revisions.", out);
    }

    void diff(Arguments arguments) {
        CommandLine line = ofEntry(arguments).parse("[FROM] TO " + ENTRY_USAGE + " [--json]", 1, 2);
        List<Long> numbers =
                line.getArgList().stream().map(HistoryCommands::revision).toList();
        long to = numbers.get(numbers.size() - 1);
        long from = numbers.size() == 2 ? numbers.get(0) : Math.max(0, to - 1);
        boolean service = namesService(line);
        String entry = service
                ? "&kind=service&name=" + Server.encode(line.getOptionValue("service"))
                : query(line, "kind", "name");
        String json = server.get("/diff?from=" + from + "&to=" + to + entry, Server.JSON);
        if (JsonOption.printed(line, json, out)) {
            return;
        }
        Plan plan = Server.parse(json, Plan.class);
        Report report = new Report(out);
        report.entries(plan.entries(), plan.totals().entries());
        report.policies(plan.policies(), plan.totals().policies());
        out.println("From revision " + from + " to " + to + ": "
                + Report.count(plan.totals().entries(), "entry differs", "entries differ") + ".");
    }

    void rollback(Arguments arguments) {
        CommandLine line = ofEntry(arguments)
                .option("to")
                .option("comment")
                .flag("plan")
                .flag("overwrite")
                .parse(
                        "(NUMBER | --to NUMBER) " + ENTRY_USAGE + " [--plan] [--overwrite] [--comment TEXT] [--json]",
                        0,
                        1);
        if (line.hasOption("to") != line.getArgList().isEmpty()) {
            throw new Failure("Name the revision to undo, or with --to the revision to return one entry to.");
        }
        boolean service = namesService(line);
        Rollback request = new Rollback(
                line.hasOption("to")
                        ? null
                        : Long.valueOf(revision(line.getArgList().get(0))),
                line.hasOption("to") ? Long.valueOf(revision(line.getOptionValue("to"))) : null,
                service ? "service" : line.getOptionValue("kind"),
                line.getOptionValue(service ? "service" : "name"),
                line.hasOption("overwrite") ? Long.valueOf(Long.MAX_VALUE) : null,
                line.getOptionValue("comment"));
        if (line.hasOption("plan")) {
            printPlan(line, server.post("/rollback/plan", request));
            return;
        }
        String json = server.post("/rollback", request);
        if (JsonOption.printed(line, json, out)) {
            return;
        }
        RolledBack done = Server.parse(json, RolledBack.class);
        done.changes().forEach(change -> out.println(change.describe()));
        done.discarded().forEach(each -> out.println("Discarded " + each.describe()));
        out.println(done.revision() == null ? "No change." : "Saved as revision " + done.revision() + ".");
    }

    private void printPlan(CommandLine line, String json) {
        RollbackPlan planned = Server.parse(json, RollbackPlan.class);
        if (!JsonOption.printed(line, json, out)) {
            planned.plan().print(out);
            planned.discarded().forEach(each -> out.println("It would discard " + each.describe()));
        }
        planned.plan().requireAllowed("The rollback");
    }

    void audit(Arguments arguments) {
        String[] filters = {"kind", "author", "subject", "from", "to", "before", "limit"};
        List.of(filters).forEach(arguments::option);
        CommandLine line = arguments
                .flag("json")
                .parse(
                        "[--kind KIND] [--author NAME] [--subject NAME] [--from TIME] [--to TIME] [--before ID] [--limit N] [--json]",
                        0,
                        0);
        String json = server.get("/audit?" + query(line, filters), Server.JSON);
        if (JsonOption.printed(line, json, out)) {
            return;
        }
        Table table = new Table("ID", "TIME", "AUTHOR", "KIND", "SUBJECT", "WHAT");
        for (Event each : Server.parse(json, Event[].class)) {
            table.add(
                    Long.toString(each.id()),
                    Table.seconds(each.time()),
                    each.author(),
                    each.kind(),
                    each.subject(),
                    each.text());
        }
        table.printOr("No events.", out);
    }

    private static Arguments ofEntry(Arguments arguments) {
        return arguments.option("service").option("kind").option("name").flag("json");
    }

    private static boolean namesService(CommandLine line) {
        if (line.hasOption("service") && (line.hasOption("kind") || line.hasOption("name"))) {
            throw new Failure("Name the entry in one way: --service NAME, or --kind KIND --name NAME");
        }
        return line.hasOption("service");
    }

    private static long revision(String written) {
        return Arguments.number(written, "the number of a revision", "history");
    }

    record Revision(long number, String author, String time, String comment, String source) {}

    record Change(String kind, String name, String action) {
        String describe() {
            return action + " " + kind + " " + name;
        }
    }

    record Summary(Revision revision, List<Change> changes) {
        String describe() {
            return changes.stream().limit(MOST_NAMED).map(Change::describe).collect(joining(", "))
                    + (changes.size() > MOST_NAMED ? " and " + (changes.size() - MOST_NAMED) + " more" : "");
        }
    }

    record Rollback(
            @Nullable Long undo,
            @Nullable Long to,
            @Nullable String kind,
            @Nullable String name,
            @Nullable Long seen,
            @Nullable String comment) {}

    record LaterChange(String kind, String name, Revision revision) {
        String describe() {
            return "revision " + revision.number() + " of " + kind + " " + name + ", by " + revision.author()
                    + (revision.comment().isEmpty() ? "" : " (" + revision.comment() + ")");
        }
    }

    record RollbackPlan(Plan plan, List<LaterChange> discarded) {}

    record RolledBack(@Nullable Long revision, List<Change> changes, List<LaterChange> discarded) {}

    record Event(long id, String time, String author, String kind, String subject, String text) {}
}
