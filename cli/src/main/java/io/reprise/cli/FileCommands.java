package io.reprise.cli;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.jspecify.annotations.Nullable;

/** {@code plan} and {@code apply}. */
final class FileCommands {
    private static final int CHANGES = 2;
    private static final String SHARED_USAGE = "[--prune] [--delete PATH]... [--limit N] [--json]";

    private final Server server;
    private final InputStream standardInput;
    private final PrintStream out;

    FileCommands(Server server, InputStream standardInput, PrintStream out) {
        this.server = server;
        this.standardInput = standardInput;
        this.out = out;
    }

    /** Returns the exit status. */
    int plan(Arguments arguments) {
        CommandLine line = withSharedOptions(arguments).parse("FILE " + SHARED_USAGE, 1, 1);
        String json = send("plan", line, "");
        Plan plan = Server.parse(json, Plan.class);
        if (!JsonOption.printed(line, json, out)) {
            plan.print(out);
        }
        plan.requireAllowed(name(line));
        if (plan.changed() && !line.hasOption("json")) {
            out.println("To apply exactly this, add --plan " + plan.id()
                    + (plan.totals().drift() > 0 ? " --overwrite" : "") + " to the same file and options.");
        }
        return plan.changed() ? CHANGES : 0;
    }

    void apply(Arguments arguments) {
        CommandLine line = withSharedOptions(arguments)
                .option("comment")
                .option("plan")
                .flag("overwrite")
                .parse("FILE [--comment TEXT] [--plan ID] [--overwrite] " + SHARED_USAGE, 1, 1);
        if (line.getOptionValue("plan", "none").isBlank()) {
            throw new Failure("--plan is empty. Give the id that plan printed.");
        }
        String comment = line.getOptionValue("comment", "Applied " + new File(name(line)).getName());
        String json = send(
                "apply",
                line,
                "&comment=" + Server.encode(comment) + "&overwrite=" + line.hasOption("overwrite")
                        + query(line, "plan"));
        if (JsonOption.printed(line, json, out)) {
            return;
        }
        Applied applied = Server.parse(json, Applied.class);
        Report report = new Report(out);
        report.entries(applied.changes(), applied.changeCount());
        report.drift("Overwritten: changes made outside files", applied.overwritten(), applied.overwrittenCount());
        report.kept(applied.kept(), applied.keptCount());
        if (applied.revision() != null) {
            out.println("Saved as revision " + applied.revision() + ".");
        } else {
            out.println(applied.changes().isEmpty() ? "No change." : "Saved. Receivers make no revision.");
        }
    }

    private static Arguments withSharedOptions(Arguments arguments) {
        return arguments.flag("prune").repeated("delete").option("limit").flag("json");
    }

    private String send(String command, CommandLine line, String moreQuery) {
        byte[] text = InputFile.read(line.getArgList().get(0), standardInput);
        try {
            return server.post(
                    "/" + command + "?prune=" + line.hasOption("prune") + query(line, "delete") + query(line, "limit")
                            + moreQuery,
                    text,
                    "application/yaml");
        } catch (Failure e) {
            throw new Failure(
                    "Cannot " + command + " " + name(line) + ":\n"
                            + String.valueOf(e.getMessage()).indent(2).stripTrailing(),
                    e);
        }
    }

    static String query(CommandLine line, String... options) {
        return Arrays.stream(options)
                .filter(line::hasOption)
                .flatMap(option -> Arrays.stream(line.getOptionValues(option))
                        .map(value -> "&" + option + "=" + Server.encode(value)))
                .collect(joining());
    }

    private static String name(CommandLine line) {
        return InputFile.name(line.getArgList().get(0));
    }

    record Applied(
            @Nullable Long revision,
            int changeCount,
            List<Plan.EntryDiff> changes,
            int overwrittenCount,
            List<Plan.Drift> overwritten,
            int keptCount,
            List<String> kept) {}
}
