package io.reprise.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;

/** The benchmarks' percentiles and JSON output, and the command line of those that take no other option. */
public final class Figures {
    private Figures() {}

    /** Exits with the usage if there is any argument but {@code --json}. */
    public static boolean wantsJson(String[] args, String benchmark) {
        boolean json = List.of(args).equals(List.of("--json"));
        if (!json && args.length > 0) {
            System.err.println("usage: ./bench " + benchmark + " [--json]");
            System.exit(1);
        }
        return json;
    }

    /** The least value that this share of them do not exceed. */
    public static double rank(List<Double> values, double share) {
        return values.stream().sorted().toList().get((int) Math.ceil(share * values.size()) - 1);
    }

    public static void printJson(Object figures) throws IOException {
        System.out.println(new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(figures));
    }
}
