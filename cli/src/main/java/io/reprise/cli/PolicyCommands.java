package io.reprise.cli;

import com.google.gson.JsonElement;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.jspecify.annotations.Nullable;

/** {@code apply}, {@code export} and {@code explain}. */
final class PolicyCommands {
    /** The server's limit. Checking here spares reading and sending a file that is not a policy file at all. */
    private static final int LARGEST_FILE = 8 << 20;

    private static final String YAML = "application/yaml";

    private final Server server;
    private final PrintStream out;

    PolicyCommands(Server server, PrintStream out) {
        this.server = server;
        this.out = out;
    }

    void apply(Arguments arguments, InputStream standardInput) {
        CommandLine line = arguments.option("comment").parse("FILE [--comment TEXT]", 1, 1);
        String file = line.getArgList().get(0);
        String name = file.equals("-") ? "standard input" : file;
        String comment = line.getOptionValue("comment", "Applied " + new File(name).getName());
        byte[] text;
        try (InputStream in = file.equals("-") ? standardInput : new FileInputStream(file)) {
            text = in.readNBytes(LARGEST_FILE + 1);
        } catch (IOException e) {
            throw new Failure("Cannot read " + e.getMessage(), e);
        }
        if (text.length > LARGEST_FILE) {
            throw new Failure(name + " is larger than " + (LARGEST_FILE >> 20) + " MiB. Split it into several files.");
        }
        Saved saved;
        try {
            saved = Server.parse(server.post("/apply?comment=" + Server.encode(comment), text, YAML), Saved.class);
        } catch (Failure e) {
            throw new Failure(
                    "Cannot apply " + name + ":\n"
                            + String.valueOf(e.getMessage()).indent(2).stripTrailing(),
                    e);
        }
        saved.changes().forEach(change -> out.println(change.action() + " " + change.kind() + " " + change.name()));
        if (saved.revision() != null) {
            out.println("Saved as revision " + saved.revision() + ".");
        } else if (saved.changes().isEmpty()) {
            out.println("No change.");
        }
    }

    void export(Arguments arguments) {
        String service =
                arguments.option("snapshot").parse("[--snapshot SERVICE]", 0, 0).getOptionValue("snapshot");
        out.print(
                service == null
                        ? server.get("/export", YAML)
                        : server.get("/snapshots/" + Server.encode(service), "text/plain"));
    }

    void explain(Arguments arguments) {
        CommandLine line =
                arguments.option("operation").flag("json").parse("CALLER TARGET [--operation NAME] [--json]", 2, 2);
        String json = server.get(
                "/explain?caller=" + Server.encode(line.getArgList().get(0))
                        + "&target=" + Server.encode(line.getArgList().get(1))
                        + "&operation=" + Server.encode(line.getOptionValue("operation", "")),
                Server.JSON);
        if (line.hasOption("json")) {
            out.println(Server.GSON.toJson(Server.parse(json, JsonElement.class)));
            return;
        }
        Explanation explanation = Server.parse(json, Explanation.class);
        out.println(explanation.headline());
        out.println("Layer " + explanation.layer() + ", cap " + explanation.cap() + "; brake " + explanation.brake()
                + (explanation.external() ? "; external" : ""));
        explanation.notes().forEach(note -> out.println("Note: " + note));
        out.println();
        boolean breakerOff = explanation.values().stream()
                .anyMatch(each ->
                        each.field().equals("breaker.enabled") && each.value().equals("false"));
        Table table = new Table("FIELD", "SOURCE", "VALUE");
        explanation.values().stream()
                .filter(each -> !breakerOff
                        || !each.field().startsWith("breaker.")
                        || each.field().equals("breaker.enabled"))
                .forEach(each -> table.add(each.field(), each.source(), each.value()));
        table.print(out);
    }

    record Saved(@Nullable Long revision, List<Change> changes) {}

    record Change(String kind, String name, String action) {}

    record Explanation(
            String caller,
            String target,
            @Nullable String operation,
            int retries,
            int attempts,
            String layer,
            int cap,
            boolean external,
            String brake,
            List<Value> values,
            List<String> notes) {
        String headline() {
            return caller + " > " + target + (operation == null ? "" : ", operation " + operation) + ": " + retries
                    + (retries == 1 ? " retry" : " retries") + " (" + attempts
                    + (attempts == 1 ? " attempt)" : " attempts)");
        }
    }

    record Value(String field, String value, String source) {}
}
