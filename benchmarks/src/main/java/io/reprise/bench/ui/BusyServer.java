package io.reprise.bench.ui;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.reprise.Reprise;
import io.reprise.Retrier;
import io.reprise.launcher.Api;
import io.reprise.launcher.LocalServer;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * What {@code ./bench ui} points a browser at: the packaged server with a {@link LargeFleet}, and for each caller a real
 * agent whose calls are simulated. Some targets are in trouble, one caller is silent and one has a canary. Runs until
 * its input ends.
 */
public final class BusyServer {
    private static final String SILENT = "tax-sync";
    private static final String WITH_CANARY = "orders";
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
            // Twice, so that the first revision must be read from the database and not from memory.
            server.api().apply(fleet.policyFile(WITH_BREAKERS, 30));
            server.api().apply(fleet.policyFile(WITH_BREAKERS, 20));
            furnish(server.api());
            List<Runnable> calls = connect(fleet, server, cache);
            startCanary(server.api());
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

    /** Gives the pages that do not grow with the fleet something to show. */
    private static void furnish(Api api) throws IOException, InterruptedException {
        HttpServer inbox = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        inbox.createContext("/", exchange -> {
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        inbox.start();
        api.apply("""
                receivers: {oncall: {url: "http://127.0.0.1:%d/"}}
                alerts: {retry-spike: {receivers: [oncall]}}
                waivers:
                  checkout: {caller: orders, target: payments, retries: 3, reason: A lost order costs more, expires: "%s"}
                """.formatted(
                inbox.getAddress().getPort(), Clock.systemUTC().instant().plus(Duration.ofDays(30))));
        api.post("pauses", Map.of("target", "mail-export", "duration", "1d", "reason", "Migration"));
        api.post("silences", Map.of("target", "mail-export", "duration", "1d", "comment", "Migration"));
    }

    private static void startCanary(Api api) throws IOException, InterruptedException {
        JsonNode stored = api.get("policies/services/" + WITH_CANARY);
        api.post(
                "canaries/services/" + WITH_CANARY + "?percent=50&autoRollback=false&revision="
                        + stored.required("revision"),
                "application/json",
                stored.required("entry").toString().replace("20ms", "40ms"));
    }

    /** Returns a second's calls for each route. */
    private static List<Runnable> connect(LargeFleet fleet, LocalServer server, Path cache)
            throws IOException, InterruptedException {
        Random random = new Random(1);
        List<Runnable> calls = new ArrayList<>();
        List<String> callers = new ArrayList<>(fleet.targets.keySet());
        callers.remove(SILENT);
        // A second agent, to compare with the first.
        callers.add(WITH_CANARY);
        for (String caller : callers) {
            Reprise agent = Reprise.builder()
                    .service(caller)
                    .server(server.url())
                    .token(server.api().agentToken(caller))
                    .cacheDirectory(cache)
                    .build();
            for (String target : requireNonNull(fleet.targets.get(caller))) {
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
