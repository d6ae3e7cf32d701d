package io.reprise.cli;

import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A canary, as the server reports it. */
record Canary(
        long id,
        String service,
        String state,
        List<Plan.FieldChange> changes,
        @Nullable String promoteAt,
        PauseCommands.Act started,
        PauseCommands.@Nullable Act ended,
        @Nullable Long revision,
        @Nullable Agents agents,
        Assessment assessment) {

    boolean isRunning() {
        return state.equals("running");
    }

    String outcome() {
        return words(state) + (revision == null ? "" : " in revision " + revision);
    }

    void print(PrintStream out) {
        out.println("Canary " + id + " of " + service + ": " + outcome());
        changes.forEach(change -> out.println("  " + change.describe()));
        out.println("Started " + started.describe());
        if (ended != null) {
            out.println("Ended " + ended.describe());
        }
        if (agents != null) {
            out.println("Agents: " + agents.connected + " connected, " + agents.chosen + " chosen, " + agents.holding
                    + " holding it so far");
        }
        if (isRunning() && promoteAt != null) {
            out.println("It is promoted from " + Table.seconds(promoteAt) + ", once it is fine.");
        }
        if (ended == null || !ended.reason().equals(assessment.summary)) {
            out.println(assessment.summary);
        }
        if (!assessment.routes.isEmpty()) {
            out.println();
            comparison().print(out);
        }
    }

    private Table comparison() {
        Table table = new Table("TARGET", "METRIC", "CANARY", "REST", "TOLERATED", "VERDICT");
        for (Route route : assessment.routes) {
            for (Metric each : route.metrics) {
                table.add(
                        (route.target + " " + route.operation).strip(),
                        each.metric,
                        each.show(each.canary),
                        each.show(each.rest),
                        each.show(each.tolerated),
                        words(each.verdict));
            }
        }
        return table;
    }

    static String words(String constant) {
        return constant.replace('_', ' ');
    }

    record Agents(int connected, int chosen, int holding) {}

    record Assessment(String verdict, String summary, List<Route> routes) {}

    record Route(String target, String operation, List<Metric> metrics) {}

    record Metric(
            String metric,
            String verdict,
            @Nullable Double canary,
            @Nullable Double rest,
            @Nullable Double tolerated) {
        String show(@Nullable Double value) {
            if (value == null) {
                return "-";
            }
            return switch (metric) {
                case "failures" -> String.format(Locale.ROOT, "%.2f%%", 100 * value);
                case "latency" -> String.format(Locale.ROOT, "%.1f ms", value);
                default -> String.format(Locale.ROOT, "%.2f", value);
            };
        }
    }
}
