package io.reprise.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;

/** The command line and JSON output of the benchmarks that take no other options. */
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

    public static void printJson(List<?> rows) throws IOException {
        System.out.println(new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(rows));
    }
}
