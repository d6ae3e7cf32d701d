package io.reprise.cli;

import java.io.PrintStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What lint found, in a plan or in the standing list. */
record Finding(
        String code,
        String severity,
        @Nullable String operation,
        @Nullable String field,
        String message,
        String evidence,
        String fix,
        int routes,
        List<Route> examples) {

    void print(PrintStream out) {
        Route first = examples.get(0);
        out.println(severity + " " + code + ": " + first.caller() + " > " + first.target()
                + (operation == null ? "" : ", operation " + operation)
                + (routes == 1 ? "" : " and " + (routes - 1) + (routes == 2 ? " other route" : " other routes")));
        out.println("  " + message);
        out.println("  " + evidence);
        if (field != null) {
            out.println("  At:  " + field);
        }
        out.println("  Fix: " + fix);
    }

    record Route(String caller, String target) {}
}
