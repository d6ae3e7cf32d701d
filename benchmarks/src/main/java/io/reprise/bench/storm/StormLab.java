package io.reprise.bench.storm;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** {@code ./bench storm}. */
public final class StormLab {
    private StormLab() {}

    public static void main(String[] arguments) {
        System.exit(run(arguments, System.out, System.err));
    }

    /** Returns the exit status. */
    static int run(String[] arguments, PrintStream out, PrintStream err) {
        try {
            Options options = new Options(arguments);
            if (options.help) {
                out.println(Options.USAGE);
            } else {
                run(options, out, err);
            }
            return 0;
        } catch (BadInputException e) {
            err.println(e.getMessage());
            return 2;
        } catch (IOException e) {
            err.println("The chart cannot be written: " + e);
            return 1;
        }
    }

    private static void run(Options options, PrintStream out, PrintStream err) throws IOException {
        if (!options.json) {
            out.println(Row.heading(options.seeds));
        }
        List<Row> rows = new ArrayList<>();
        for (Scenario scenario : options.scenarios()) {
            for (Strategy strategy : options.strategies) {
                Row row = Row.run(scenario, strategy, options.seed, options.seeds, options.trace ? err::println : null);
                rows.add(row);
                if (!options.json) {
                    out.println(row.line());
                }
            }
        }
        if (options.json) {
            out.println(json(rows.stream().map(Row::json).toList()));
        }
        if (options.chart != null) {
            Files.writeString(options.chart, Chart.draw(rows));
        }
    }

    static String json(List<?> rows) {
        return new ObjectMapper().valueToTree(rows).toPrettyString();
    }
}
