package io.reprise.bench.ui;

import static java.util.Objects.requireNonNull;

import io.reprise.Reprise;
import io.reprise.Retrier;
import io.reprise.launcher.LocalServer;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * What {@code ./bench ui} points a browser at: the packaged server with a {@link LargeFleet}, and for each caller a real
 * agent whose calls are simulated. Some targets are in trouble, and one caller is silent. Runs until its input ends.
 */
public final class BusyServer {
    private static final String SILENT = "tax-sync";
    private static final String WITH_BREAKERS = "fraud-rules";
    private static final Map<String, Double> FAILURE_RATES =
            Map.of("inventory", 0.04, "pricing-cache", 0.7, WITH_BREAKERS, 1.0, "search-index", 0.1);
    private static final double USUAL_FAILURE_RATE = 0.0005;
    private static final int TICKS_A_SECOND = 10;

    private BusyServer() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        // The agents would log their retries.
        Logger.getLogger("").setLevel(Level.WARNING);
        Map<String, String> settings = new HashMap<>(System.getenv());
        settings.keySet().removeIf(name -> !name.startsWith("REPRISE_"));
        Path cache = Path.of(requireNonNull(settings.get("REPRISE_DATA_DIR"), "REPRISE_DATA_DIR is not set"), "agents");
        Consumer<String> log = System.err::println;
        try (LocalServer server = LocalServer.start(settings, log)) {
            LargeFleet fleet = new LargeFleet();
            server.api().apply(fleet.policyFile(WITH_BREAKERS));
            server.api().post("pauses", Map.of("target", "mail-export", "duration", "1d", "reason", "Migration"));
            List<Runnable> calls = connect(fleet, server, cache);
            for (int tick = 0; tick < TICKS_A_SECOND; tick++) {
                List<Runnable> share =
                        calls.subList(calls.size() * tick / TICKS_A_SECOND, calls.size() * (tick + 1) / TICKS_A_SECOND);
                var unused = Executors.newSingleThreadScheduledExecutor()
                        .scheduleAtFixedRate(
                                () -> share.forEach(Runnable::run),
                                1000L * tick / TICKS_A_SECOND,
                                1000,
                                TimeUnit.MILLISECONDS);
            }
            System.out.println("The fleet is calling, at " + server.url());
            System.in.readAllBytes();
        }
        System.exit(0);
    }

    /** Returns a second's calls for each route. */
    private static List<Runnable> connect(LargeFleet fleet, LocalServer server, Path cache)
            throws IOException, InterruptedException {
        Random random = new Random(1);
        List<Runnable> calls = new ArrayList<>();
        for (Map.Entry<String, Set<String>> caller : fleet.targets.entrySet()) {
            if (caller.getKey().equals(SILENT)) {
                continue;
            }
            Reprise agent = Reprise.builder()
                    .service(caller.getKey())
                    .server(server.url())
                    .token(server.api().agentToken(caller.getKey()))
                    .cacheDirectory(cache)
                    .build();
            for (String target : caller.getValue()) {
                Retrier route = agent.target(target);
                int rate = 2 + random.nextInt(5);
                double failureRate = FAILURE_RATES.getOrDefault(target, USUAL_FAILURE_RATE);
                calls.add(() -> call(route, rate, failureRate, random));
            }
            if (!agent.awaitPolicies(Duration.ofSeconds(30))) {
                throw new IOException("An agent got no policies: " + agent.status());
            }
        }
        return calls;
    }

    private static void call(Retrier route, int times, double failureRate, Random random) {
        for (int i = 0; i < times; i++) {
            CompletableFuture<Boolean> unused = route.callAsync(() -> random.nextDouble() < failureRate
                    ? CompletableFuture.<Boolean>failedFuture(new ConnectException("simulated"))
                    : CompletableFuture.completedFuture(true));
        }
    }
}
