package io.reprise.cli;

import static io.reprise.cli.FileCommands.query;

import java.io.InputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.cli.CommandLine;
import org.jspecify.annotations.Nullable;

/** {@code canary}, {@code canaries} and {@code agents}. */
final class CanaryCommands {
    private static final Duration POLL = Duration.ofSeconds(1);

    /** A canary outlives a restart of the server, so waiting for it should too. */
    private static final int MOST_FAILED_POLLS = 60;

    private final Server server;
    private final InputStream in;
    private final PrintStream out;

    CanaryCommands(Server server, InputStream in, PrintStream out) {
        this.server = server;
        this.in = in;
        this.out = out;
    }

    void canary(Arguments arguments) {
        Arguments rest = arguments.ofSubcommand().flag("json");
        switch (arguments.subcommand()) {
            case "start" -> start(rest);
            case "show" -> {
                CommandLine line = rest.flag("wait").parse("ID [--wait] [--json]", 1, 1);
                show(line, server.get(pathOf(line), Server.JSON));
            }
            case "promote", "rollback" -> {
                CommandLine line = rest.option("comment").parse("ID [--comment TEXT] [--json]", 1, 1);
                String path = pathOf(line) + "/" + arguments.subcommand() + "?" + query(line, "comment");
                show(line, server.post(path, new byte[0], Server.JSON));
            }
            default -> throw new Failure("Usage: reprise canary start FILE | show ID | promote ID | rollback ID");
        }
    }

    private void start(Arguments arguments) {
        CommandLine line = arguments
                .option("percent")
                .option("period")
                .option("promote-after")
                .option("comment")
                .flag("manual")
                .flag("overwrite")
                .flag("wait")
                .parse(
                        "FILE [--percent N] [--period DURATION] [--promote-after DURATION] [--manual] [--overwrite]"
                                + " [--comment TEXT] [--wait] [--json]",
                        1,
                        1);
        String after = line.getOptionValue("promote-after");
        String path =
                "/canaries?autoRollback=" + !line.hasOption("manual") + "&overwrite=" + line.hasOption("overwrite")
                        + query(line, "percent", "period", "comment")
                        + (after == null ? "" : "&promoteAfter=" + Server.encode(after));
        show(line, server.post(path, InputFile.read(line.getArgList().get(0), in), "application/yaml"));
    }

    private void show(CommandLine line, String answer) {
        String json = answer;
        Canary canary = Server.parse(json, Canary.class);
        if (line.hasOption("wait") && canary.isRunning()) {
            if (!line.hasOption("json")) {
                out.println("Waiting for canary " + canary.id() + " to end. It goes on if this is stopped.");
            }
            json = awaitEnd(canary.id());
            canary = Server.parse(json, Canary.class);
        }
        if (!JsonOption.printed(line, json, out)) {
            canary.print(out);
        }
        if (line.hasOption("wait") && !canary.state().equals("promoted")) {
            throw new Failure("Canary " + canary.id() + " was not promoted.");
        }
    }

    private String awaitEnd(long id) {
        int failed = 0;
        while (true) {
            LockSupport.parkNanos(POLL.toNanos());
            try {
                String json = server.get("/canaries/" + id, Server.JSON);
                if (!Server.parse(json, Canary.class).isRunning()) {
                    return json;
                }
                failed = 0;
            } catch (Failure e) {
                if (++failed == MOST_FAILED_POLLS) {
                    throw e;
                }
            }
        }
    }

    void list(Arguments arguments) {
        CommandLine line = arguments
                .option("service")
                .option("before")
                .option("limit")
                .flag("history")
                .flag("json")
                .parse("[--service NAME] [--history] [--before ID] [--limit N] [--json]", 0, 0);
        String json = server.get(
                "/canaries?" + (line.hasOption("history") ? "" : "state=running")
                        + query(line, "service", "before", "limit"),
                Server.JSON);
        if (JsonOption.printed(line, json, out)) {
            return;
        }
        Table table = new Table("ID", "SERVICE", "STATE", "VERDICT", "STARTED");
        for (Canary each : Server.parse(json, Canary[].class)) {
            table.add(
                    Long.toString(each.id()),
                    each.service(),
                    each.outcome(),
                    Canary.words(each.assessment().verdict()),
                    each.started().describe());
        }
        table.printOr(line.hasOption("history") ? "No canaries." : "No canary is running.", out);
    }

    void agents(Arguments arguments) {
        CommandLine line = arguments.flag("json").parse("[SERVICE] [--json]", 0, 1);
        String filter = line.getArgList().isEmpty()
                ? ""
                : "?service=" + Server.encode(line.getArgList().get(0));
        String json = server.get("/agents" + filter, Server.JSON);
        if (JsonOption.printed(line, json, out)) {
            return;
        }
        Table table = new Table("SERVICE", "INSTANCE", "HOST", "HOLDS");
        for (Agent each : Server.parse(json, Agent[].class)) {
            table.add(each.service(), each.instance(), each.host(), each.holds());
        }
        table.printOr("No agent is connected.", out);
    }

    private static String pathOf(CommandLine line) {
        return "/canaries/" + Arguments.number(line.getArgList().get(0), "the ID of a canary", "canaries");
    }

    record Agent(
            String service,
            String instance,
            String host,
            @Nullable Long revision,
            @Nullable Long canary,
            boolean current) {
        String holds() {
            if (revision == null) {
                return "nothing yet";
            }
            return (canary == null ? "revision " + revision : "canary " + canary) + (current ? "" : " (behind)");
        }
    }
}
