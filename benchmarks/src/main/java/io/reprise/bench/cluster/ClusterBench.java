package io.reprise.bench.cluster;

import static io.reprise.bench.Figures.rank;

import com.fasterxml.jackson.databind.JsonNode;
import io.reprise.Reprise;
import io.reprise.bench.Figures;
import io.reprise.bench.Installation;
import io.reprise.bench.alert.Spikes;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** {@code ./bench cluster}: what a second node costs a save and an alert, beside one node on each database. */
public final class ClusterBench {
    private static final int AGENTS = 20;
    private static final int WARM_UP_SAVES = 30;
    private static final int SAVES = 31;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private ClusterBench() {}

    /**
     * Medians, but for the slowest alert.
     *
     * @param appliedMillis from sending a save until the last agent has it in force
     * @param acknowledgedMillis until the node that took the save shows every agent's acknowledgement
     */
    public record Result(
            String setup,
            double appliedMillis,
            double acknowledgedMillis,
            double alertSeconds,
            double slowestAlertSeconds) {}

    public static void main(String[] args) throws Exception {
        boolean json = Figures.wantsJson(args, "cluster");
        List<Result> results = new ArrayList<>();
        try (Installation only = new Installation()) {
            results.add(measure("1 node, H2", only, only));
        }
        try (Installation only = new Installation(Installation.onNewDatabase())) {
            results.add(measure("1 node, PostgreSQL", only, only));
        }
        Map<String, String> shared = Installation.onNewDatabase();
        try (Installation leader = new Installation(shared);
                Installation follower = new Installation(shared)) {
            results.add(measure("2 nodes", leader, follower));
        }
        if (json) {
            Figures.printJson(results);
            return;
        }
        System.out.printf("%-20s %10s %14s %8s %9s%n", "", "applied", "acknowledged", "alert", "slowest");
        results.forEach(each -> System.out.printf(
                "%-20s %7.1f ms %11.1f ms %6.2f s %7.2f s%n",
                each.setup, each.appliedMillis, each.acknowledgedMillis, each.alertSeconds, each.slowestAlertSeconds));
    }

    /** Saves go to the leader. Half the agents, and all that report a spike, are on the other node. */
    private static Result measure(String setup, Installation leader, Installation other) throws Exception {
        List<Reprise> agents = new ArrayList<>();
        for (int i = 0; i < AGENTS; i++) {
            agents.add((i % 2 == 0 ? leader : other).agent("orders", "stock"));
        }
        List<Double> applied = new ArrayList<>();
        List<Double> acknowledged = new ArrayList<>();
        for (int i = -WARM_UP_SAVES; i < SAVES; i++) {
            long began = System.nanoTime();
            long revision = leader.api()
                    .apply("services: {orders: {calls: {stock: {backoff: {base: %dms}}}}}".formatted(200 + i))
                    .required("revision")
                    .asLong();
            double inForce = millisUntil(
                    began, () -> agents.stream().allMatch(each -> each.status().revision() == revision));
            double shown =
                    millisUntil(began, () -> holding(leader.api().get("agents?service=orders"), revision) == AGENTS);
            if (i >= 0) {
                applied.add(inForce);
                acknowledged.add(shown);
            }
            Thread.sleep(50);
        }
        List<Double> alerts = Spikes.seconds(leader, other);
        return new Result(setup, rank(applied, 0.5), rank(acknowledged, 0.5), rank(alerts, 0.5), rank(alerts, 1));
    }

    private static long holding(JsonNode agents, long revision) {
        return agents.valueStream()
                .filter(agent -> agent.path("revision").asLong() == revision)
                .count();
    }

    private static double millisUntil(long beganNanos, Callable<Boolean> done) throws Exception {
        while (!done.call()) {
            if (System.nanoTime() - beganNanos > PATIENCE.toNanos()) {
                throw new IOException("A save did not reach every agent.");
            }
            Thread.sleep(1);
        }
        return (System.nanoTime() - beganNanos) / 1e6;
    }
}
