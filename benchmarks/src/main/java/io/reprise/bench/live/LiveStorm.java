package io.reprise.bench.live;

import io.reprise.bench.Figures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Level;
import java.util.logging.Logger;

/** {@code ./bench storm-live}: two of the storm lab's scenarios over real sockets, in real time. */
public final class LiveStorm {
    private static final int PROCESSES_PER_TIER = 17;
    private static final int CALLS_PER_SECOND = 200;
    private static final Duration CALM = Duration.ofSeconds(15);
    private static final Duration FAULT = Duration.ofSeconds(60);
    private static final Duration LONGEST_CALL = Duration.ofSeconds(30);

    /** Held here, or its level would be forgotten. */
    private static final Logger AGENT_LOG = Logger.getLogger("io.reprise");

    private LiveStorm() {}

    /** Of the calls begun during the fault: attempts at the leaf for each, and the share that succeeded. Timeouts spoil a run. */
    public record Row(
            String scenario, String strategy, int processes, int calls, double load, double success, long timeouts) {}

    private record Scenario(String name, double failureRate) {}

    public static void main(String[] args) throws Exception {
        boolean json = Figures.wantsJson(args, "storm-live");
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.maxIdleConnections", "10000");
        AGENT_LOG.setLevel(Level.SEVERE);
        List<Row> rows = new ArrayList<>();
        for (Scenario scenario : List.of(new Scenario("outage", 1), new Scenario("flaky-30", 0.3))) {
            rows.add(run(scenario, "reprise", WithReprise::new));
            rows.add(run(scenario, "resilience4j", WithResilience4j::new));
        }
        if (json) {
            Figures.printJson(rows);
            return;
        }
        System.out.printf(
                "%-10s %-13s %9s %7s %7s %8s %8s%n",
                "scenario", "strategy", "processes", "calls", "load", "success", "timeouts");
        for (Row row : rows) {
            System.out.printf(
                    "%-10s %-13s %9d %7d %6.3fx %7.2f%% %8d%n",
                    row.scenario, row.strategy, row.processes, row.calls, row.load, 100 * row.success, row.timeouts);
        }
    }

    private static Row run(Scenario scenario, String name, Callable<Strategy> setUp) throws Exception {
        System.err.printf(
                "%s with %s: about %d s%n",
                scenario.name, name, CALM.plus(FAULT).toSeconds());
        try (Strategy strategy = setUp.call();
                LiveChain chain = new LiveChain(strategy, PROCESSES_PER_TIER)) {
            arrive(chain, "/calm", CALM);
            chain.failAtLeaf(scenario.failureRate);
            List<CompletableFuture<Integer>> calls = arrive(chain, LiveChain.MEASURED, FAULT);
            CompletableFuture.allOf(calls.toArray(CompletableFuture<?>[]::new))
                    .get(LONGEST_CALL.toSeconds(), TimeUnit.SECONDS);
            double begun = calls.size();
            return new Row(
                    scenario.name,
                    name,
                    PROCESSES_PER_TIER * Tier.CHAIN.size(),
                    calls.size(),
                    chain.measuredAtLeaf() / begun,
                    calls.stream().filter(call -> call.join() == 200).count() / begun,
                    chain.errors());
        }
    }

    /** Poisson arrivals that do not wait for answers, so a slow chain gets no relief. */
    private static List<CompletableFuture<Integer>> arrive(LiveChain chain, String path, Duration period) {
        List<CompletableFuture<Integer>> calls = new ArrayList<>();
        long start = System.nanoTime();
        for (double due = 0;
                due < period.toNanos();
                due += ThreadLocalRandom.current().nextExponential() * 1e9 / CALLS_PER_SECOND) {
            LockSupport.parkNanos((long) due - (System.nanoTime() - start));
            calls.add(chain.call(path));
        }
        return calls;
    }
}
