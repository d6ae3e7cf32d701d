package io.reprise.bench.storm;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The storm lab's arguments. */
final class Options {
    static final String USAGE = """
            Usage: ./bench storm [OPTION]... [SCENARIO | FILE]...
            Runs the named scenarios and those in the files, or else the fourteen standard ones.

              --seed N       the first seed (1)
              --seeds N      how many seeds to run; figures are then medians (1)
              --rate R       calls a second, in place of each scenario's own
              --processes N  processes a tier, likewise
              --depth N      a chain of N calling tiers, likewise
              --server-away  the server goes away before the fault
              --only A,B     reprise, no-retries, caps, finagle, aws-5, aws-14, grpc, grpc-last-hop
              --trace        print each change in the brake's state, on standard error
              --chart FILE   run four standard scenarios and draw them as SVG
              --json         print JSON""";

    long seed = 1;
    int seeds = 1;
    List<Strategy> strategies = List.of(Strategy.values());
    boolean trace;
    boolean json;
    boolean help;

    @Nullable
    Path chart;

    private final List<Scenario> named = new ArrayList<>();
    private double rate;
    private int processes;
    private int depth;
    private boolean serverAway;

    Options(String... arguments) {
        Deque<String> left = new ArrayDeque<>();
        for (String argument : arguments) {
            left.addAll(argument.startsWith("--") ? List.of(argument.split("=", 2)) : List.of(argument));
        }
        while (!left.isEmpty()) {
            take(left.remove(), left::poll);
        }
        if (chart != null && !named.isEmpty()) {
            throw new BadInputException("--chart draws " + String.join(", ", Chart.scenarios()) + ": name no scenario");
        }
    }

    private void take(String argument, Supplier<@Nullable String> next) {
        switch (argument) {
            case "--seed" -> seed = value(argument, next, text -> Values.whole(text, Long.MIN_VALUE, Long.MAX_VALUE));
            case "--seeds" -> seeds = value(argument, next, text -> (int) Values.whole(text, 1, 1000));
            case "--rate" -> rate = value(argument, next, Values::rate);
            case "--processes" -> processes = value(argument, next, Values::processes);
            case "--depth" -> depth = value(argument, next, text -> (int) Values.whole(text, 1, Scenario.DEEPEST));
            case "--only" -> strategies = value(argument, next, Options::strategies);
            case "--chart" -> chart = value(argument, next, Path::of);
            case "--server-away" -> serverAway = true;
            case "--trace" -> trace = true;
            case "--json" -> json = true;
            case "--help", "-h" -> help = true;
            default -> {
                if (argument.startsWith("-")) {
                    throw new BadInputException("There is no option " + argument + "\n" + USAGE);
                }
                Path file = Path.of(argument);
                named.addAll(
                        Files.isRegularFile(file) ? ScenarioFile.read(file) : List.of(ScenarioFile.named(argument)));
            }
        }
    }

    private static <T> T value(String option, Supplier<@Nullable String> next, Function<String, T> parse) {
        String written = next.get();
        if (written == null) {
            throw new BadInputException(option + " needs a value");
        }
        try {
            return parse.apply(written);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(option + " is '" + written + "', but " + e.getMessage());
        }
    }

    private static List<Strategy> strategies(String ids) {
        return Arrays.stream(ids.split(",", -1))
                .map(id -> Strategy.of(id.strip()))
                .distinct()
                .toList();
    }

    List<Scenario> scenarios() {
        List<Scenario> chosen = chart != null
                ? Chart.scenarios().stream().map(ScenarioFile::named).toList()
                : named.isEmpty() ? ScenarioFile.standard() : named;
        return chosen.stream()
                .map(scenario -> scenario.with(
                        rate > 0 ? rate : scenario.rate(),
                        processes > 0 ? processes : scenario.processes(),
                        depth > 0 ? Scenario.chainOf(depth) : scenario.chain(),
                        serverAway || scenario.serverAway()))
                .toList();
    }
}
