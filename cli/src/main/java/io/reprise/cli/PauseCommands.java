package io.reprise.cli;

import static io.reprise.cli.Table.seconds;
import static java.util.Objects.requireNonNullElse;

import java.io.PrintStream;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.CommandLine;
import org.jspecify.annotations.Nullable;

/** {@code pause}, {@code resume} and {@code pauses}. */
final class PauseCommands {
    private final Server server;
    private final PrintStream out;

    PauseCommands(Server server, PrintStream out) {
        this.server = server;
        this.out = out;
    }

    void pause(Arguments arguments, PrintStream err) {
        CommandLine line = arguments
                .option("caller")
                .flag("all")
                .required("for")
                .required("reason")
                .parse("([CALLER] TARGET | --caller NAME | --all) --for DURATION --reason TEXT", 0, 2);
        List<String> names = line.getArgList();
        if (Collections.frequency(List.of(!names.isEmpty(), line.hasOption("caller"), line.hasOption("all")), true)
                != 1) {
            throw new Failure("Say what to pause in one way: CALLER TARGET, TARGET, --caller NAME or --all");
        }
        NewPause request = new NewPause(
                names.size() == 2 ? names.get(0) : line.getOptionValue("caller"),
                names.isEmpty() ? null : names.get(names.size() - 1),
                line.hasOption("all"),
                line.getOptionValue("for"),
                line.getOptionValue("reason"));
        Started started = Server.parse(server.post("/pauses", request), Started.class);
        Pause pause = started.pause();
        out.println("Pause " + pause.id() + " stops retries of " + pause.scope() + " until " + seconds(pause.until())
                + ".");
        out.println("To end it early: reprise resume " + pause.id() + " --reason TEXT");
        started.warnings().forEach(warning -> err.println("Warning: " + warning));
    }

    void resume(Arguments arguments) {
        CommandLine line = arguments.required("reason").parse("ID --reason TEXT", 1, 1);
        long id = Arguments.number(line.getArgList().get(0), "the ID of a pause", "pauses");
        Pause pause = Server.parse(
                server.post("/pauses/" + id + "/resume", Map.of("reason", line.getOptionValue("reason"))), Pause.class);
        out.println("Ended pause " + pause.id() + " of " + pause.scope() + ".");
    }

    void list(Arguments arguments) {
        CommandLine line = arguments.flag("history").flag("json").parse("[--history] [--json]", 0, 0);
        String json = server.get("/pauses?history=" + line.hasOption("history"), Server.JSON);
        if (JsonOption.printed(line, json, out)) {
            return;
        }
        Pause[] pauses = Server.parse(json, Pause[].class);
        if (pauses.length == 0) {
            out.println("No pauses.");
            return;
        }
        Table table = new Table("ID", "RETRIES OF", "STATE", "PAUSED");
        for (Pause pause : pauses) {
            table.add(
                    Long.toString(pause.id()),
                    pause.scope(),
                    pause.state(),
                    pause.paused().describe());
        }
        table.print(out);
    }

    record NewPause(
            @Nullable String caller, @Nullable String target, boolean everything, String duration, String reason) {}

    record Started(Pause pause, List<String> warnings) {}

    record Pause(
            long id,
            @Nullable String caller,
            @Nullable String target,
            String until,
            boolean active,
            Act paused,
            @Nullable Act resumed) {
        String scope() {
            return requireNonNullElse(caller, "(any)") + " > " + requireNonNullElse(target, "(any)");
        }

        String state() {
            return resumed != null
                    ? "resumed " + resumed.describe()
                    : (active ? "until " : "expired ") + seconds(until);
        }
    }

    record Act(String author, String time, String reason) {
        String describe() {
            return seconds(time) + " by " + author + (reason.isEmpty() ? "" : ": " + reason);
        }
    }
}
