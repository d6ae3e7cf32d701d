package io.reprise.cli;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/** A command's arguments. The command declares its options, then parses. */
final class Arguments {
    private final List<String> written;
    private final Options options = new Options();
    private final Set<String> repeatable = new HashSet<>();

    /** Takes the command's name first. */
    Arguments(List<String> written) {
        this.written = written;
    }

    /** Reads a number, or fails and names the command that lists the valid ones. */
    static long number(String written, String what, String lister) {
        if (!written.matches("\\d{1,18}")) {
            throw new Failure("'" + written + "' is not " + what + ". List them with: reprise " + lister);
        }
        return Long.parseLong(written);
    }

    /** The word after the command's name; empty if there is none. */
    String subcommand() {
        return written.size() > 1 ? written.get(1) : "";
    }

    /** The arguments of the subcommand, whose name is both words. */
    Arguments ofSubcommand() {
        return new Arguments(Stream.concat(
                        Stream.of(written.get(0) + " " + subcommand()),
                        written.stream().skip(2))
                .toList());
    }

    Arguments flag(String name) {
        options.addOption(null, name, false, null);
        return this;
    }

    Arguments option(String name) {
        options.addOption(null, name, true, null);
        return this;
    }

    Arguments repeated(String name) {
        repeatable.add(name);
        return option(name);
    }

    Arguments required(String name) {
        options.addRequiredOption(null, name, true, null);
        return this;
    }

    /** Fails, showing {@code usage}, unless there are from {@code least} to {@code most} arguments besides options. */
    CommandLine parse(String usage, int least, int most) {
        String problem;
        try {
            CommandLine line = DefaultParser.builder()
                    .setAllowPartialMatching(false)
                    .setStripLeadingAndTrailingQuotes(false)
                    .get()
                    .parse(options, written.stream().skip(1).toArray(String[]::new));
            List<String> plain = line.getArgList();
            List<String> once = Arrays.stream(line.getOptions())
                    .map(each -> each.getLongOpt())
                    .filter(name -> !repeatable.contains(name))
                    .toList();
            boolean repeats = Set.copyOf(once).size() < once.size();
            if (plain.size() >= least && plain.size() <= most && !repeats) {
                return line;
            }
            problem = repeats
                    ? "An option is given twice"
                    : plain.size() < least ? "An argument is missing" : "Unexpected argument: " + plain.get(most);
        } catch (ParseException e) {
            problem = String.valueOf(e.getMessage());
        }
        throw new Failure(problem + "\nUsage: reprise " + written.get(0) + " " + usage);
    }
}
