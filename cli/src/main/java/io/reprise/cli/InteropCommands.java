package io.reprise.cli;

import static io.reprise.cli.FileCommands.query;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import org.apache.commons.cli.CommandLine;
import org.jspecify.annotations.Nullable;

/** {@code import}, and {@code export} to another system. The file goes to standard output and the notes to standard error. */
final class InteropCommands {
    private static final List<String> SOURCES = List.of("resilience4j", "grpc", "istio", "envoy");
    private static final List<String> DESTINATIONS = List.of("grpc", "istio");

    private final Server server;
    private final PrintStream out;
    private final PrintStream err;

    InteropCommands(Server server, PrintStream out, PrintStream err) {
        this.server = server;
        this.out = out;
        this.err = err;
    }

    /** Whether the arguments of {@code export} ask for another system's form. */
    static boolean isExport(List<String> args) {
        return args.stream().anyMatch(each -> each.startsWith("--service"))
                || (args.size() > 1 && !args.get(1).startsWith("-"));
    }

    void importFile(Arguments arguments, InputStream standardInput, boolean serverKnown) {
        CommandLine line = arguments
                .required("service")
                .repeated("map")
                .repeated("profile")
                .flag("offline")
                .flag("json")
                .parse(
                        "FORMAT FILE --service NAME [--map NAME=TARGET]... [--profile NAME]... [--offline] [--json]",
                        2,
                        2);
        String format = format(line, SOURCES);
        String file = line.getArgList().get(1);
        byte[] text = InputFile.read(file, standardInput);
        String service = line.getOptionValue("service");
        List<String> map = values(line, "map");
        List<String> profiles = values(line, "profile");
        String json;
        try {
            json = serverKnown && !line.hasOption("offline")
                    ? server.post(
                            "/import/" + format + "?service=" + Server.encode(service) + query(line, "map")
                                    + query(line, "profile"),
                            text,
                            "application/yaml")
                    : OfflineImport.json(format, text, service, map, profiles);
        } catch (Failure e) {
            throw new Failure(
                    "Cannot import " + InputFile.name(file) + ":\n"
                            + String.valueOf(e.getMessage()).indent(2).stripTrailing()
                            + (e.getCause() instanceof IOException ? "\nTo import with no server, add --offline." : ""),
                    e);
        }
        print(json, line);
    }

    void export(Arguments arguments) {
        CommandLine line = arguments
                .required("service")
                .option("target")
                .option("agent")
                .flag("json")
                .parse("FORMAT --service NAME [--target NAME] [--agent true|false] [--json]", 1, 1);
        print(
                server.get(
                        "/export/" + format(line, DESTINATIONS) + "?service="
                                + Server.encode(line.getOptionValue("service"))
                                + query(line, "target") + query(line, "agent"),
                        Server.JSON),
                line);
    }

    private static String format(CommandLine line, List<String> formats) {
        String format = line.getArgList().get(0);
        if (!formats.contains(format.toLowerCase(Locale.ROOT))) {
            throw new Failure(
                    "There is no format '" + format + "'. The formats are " + String.join(", ", formats) + ".");
        }
        return format.toLowerCase(Locale.ROOT);
    }

    private static List<String> values(CommandLine line, String option) {
        return line.hasOption(option) ? List.of(line.getOptionValues(option)) : List.of();
    }

    private void print(String json, CommandLine line) {
        if (JsonOption.printed(line, json, out)) {
            return;
        }
        Translation result = Server.parse(json, Translation.class);
        out.print(result.document());
        for (SourceRule rule : requireNonNullElse(result.rules(), List.<SourceRule>of())) {
            tell(rule.headline());
            rule.notes().forEach(note -> tell("  - " + note));
        }
        result.notes().forEach(note -> tell("Note: " + note));
    }

    /** Notes quote the file, which must not be able to steer the terminal. */
    private void tell(String text) {
        err.println(text.replaceAll("\\p{Cc}", "?"));
    }

    record Translation(String document, @Nullable List<SourceRule> rules, List<String> notes) {}

    record SourceRule(
            String name,
            List<String> targets,
            @Nullable Integer sourceRetries,
            @Nullable Integer retries,
            List<String> notes) {
        String headline() {
            return name + ": retries " + (sourceRetries == null ? "unbounded" : sourceRetries.toString())
                    + " in the source, "
                    + (retries == null
                            ? "not carried over"
                            : retries + (targets.isEmpty() ? " by default" : " to " + String.join(", ", targets)));
        }
    }
}
