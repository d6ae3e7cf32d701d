package io.reprise.cli;

import java.io.PrintStream;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.jspecify.annotations.Nullable;

/** {@code export} and {@code explain}. */
final class PolicyCommands {
    private static final String YAML = "application/yaml";

    private final Server server;
    private final PrintStream out;

    PolicyCommands(Server server, PrintStream out) {
        this.server = server;
        this.out = out;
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
        CommandLine line = arguments
                .option("operation")
                .flag("json")
                .parse("CALLER (TARGET [--operation NAME] | [TARGET] METHOD URL) [--json]", 2, 4);
        List<String> given = line.getArgList();
        if (given.size() == 2 && given.get(1).contains("://")) {
            throw new Failure(
                    "Put the method before the URL, as in: reprise explain orders GET http://payments/refunds/7");
        }
        List<String> names = switch (given.size()) {
            case 2 -> List.of("caller", "target");
            case 3 -> List.of("caller", "method", "url");
            default -> List.of("caller", "target", "method", "url");
        };
        StringBuilder path =
                new StringBuilder("/explain?operation=" + Server.encode(line.getOptionValue("operation", "")));
        for (int i = 0; i < names.size(); i++) {
            path.append('&').append(names.get(i)).append('=').append(Server.encode(given.get(i)));
        }
        String json = server.get(path.toString(), Server.JSON);
        if (JsonOption.printed(line, json, out)) {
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
