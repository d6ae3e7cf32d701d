package io.reprise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** Runs one command. Every failure is a message on standard error and exit status 1. */
public final class Cli {
    private final Map<String, String> environment;
    private final InputStream in;
    private final PrintStream out;
    private final PrintStream err;

    public Cli(Map<String, String> environment, InputStream in, PrintStream out, PrintStream err) {
        this.environment = environment;
        this.in = in;
        this.out = out;
        this.err = err;
    }

    public static void main(String[] args) {
        // Otherwise the JDK sends a POST again, unasked, when its answer is lost.
        System.setProperty("sun.net.http.retryPost", "false");
        System.exit(new Cli(System.getenv(), System.in, utf8(FileDescriptor.out), utf8(FileDescriptor.err)).run(args));
    }

    private static PrintStream utf8(FileDescriptor stream) {
        return new PrintStream(new FileOutputStream(stream), true, UTF_8);
    }

    /** Returns the exit status. */
    public int run(String... args) {
        try {
            int status = dispatch(List.of(args));
            if (out.checkError()) {
                throw new Failure("The output could not be written in full.");
            }
            return status;
        } catch (Failure e) {
            err.println(e.getMessage());
            return 1;
        }
    }

    private int dispatch(List<String> args) {
        if (args.isEmpty() || args.get(0).equals("help") || args.contains("--help") || args.contains("-h")) {
            printHelp();
            return 0;
        }
        if (String.join("", args).indexOf('\ufffd') >= 0) {
            throw new Failure("An argument is not valid in this locale. Set a UTF-8 one, such as LC_ALL=C.UTF-8.");
        }
        Server server = new Server(environment);
        Arguments arguments = new Arguments(args);
        switch (args.get(0)) {
            case "plan" -> {
                return new FileCommands(server, in, out).plan(arguments);
            }
            case "apply" -> new FileCommands(server, in, out).apply(arguments);
            case "import" ->
                new InteropCommands(server, out, err).importFile(arguments, in, Address.isKnown(environment));
            case "export" -> {
                if (InteropCommands.isExport(args)) {
                    new InteropCommands(server, out, err).export(arguments);
                } else {
                    new PolicyCommands(server, out).export(arguments);
                }
            }
            case "explain" -> new PolicyCommands(server, out).explain(arguments);
            case "history" -> new HistoryCommands(server, out).history(arguments);
            case "diff" -> new HistoryCommands(server, out).diff(arguments);
            case "rollback" -> new HistoryCommands(server, out).rollback(arguments);
            case "audit" -> new HistoryCommands(server, out).audit(arguments);
            case "canary" -> new CanaryCommands(server, in, out).canary(arguments);
            case "canaries" -> new CanaryCommands(server, in, out).list(arguments);
            case "agents" -> new CanaryCommands(server, in, out).agents(arguments);
            case "pause" -> new PauseCommands(server, out).pause(arguments, err);
            case "resume" -> new PauseCommands(server, out).resume(arguments);
            case "pauses" -> new PauseCommands(server, out).list(arguments);
            case "token" -> new TokenCommands(server, out, err).token(arguments);
            case "backup" -> new BackupCommands(server, out).backup(arguments);
            case "restore" -> new BackupCommands(server, out).restore(arguments);
            case "lint" -> new LintCommands(server, out).lint(arguments);
            case "schema" -> new LintCommands(server, out).schema(arguments);
            default -> throw new Failure("There is no command '" + args.get(0) + "'. See: reprise help");
        }
        return 0;
    }

    private void printHelp() {
        try (InputStream help = requireNonNull(Cli.class.getResourceAsStream("help.txt"))) {
            help.transferTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
