package io.reprise.bench.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import io.reprise.bench.Figures;
import io.reprise.bench.Installation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.ToDoubleFunction;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;

/** {@code ./bench alert}: from a step to 50% failures until a webhook arrives, beside Prometheus and Alertmanager. */
public final class AlertRace {
    /** Odd, so that the median is one of them. They run at once, on routes that share nothing. */
    private static final int TRIALS = 15;

    private static final Duration PATIENCE = Duration.ofSeconds(75);

    /** Held here, or its level would be forgotten. */
    private static final Logger AGENT_LOG = Logger.getLogger("io.reprise");

    private AlertRace() {}

    public record Trial(double repriseSeconds, double prometheusSeconds) {}

    /** The medians, and Reprise's as a share of Prometheus's. */
    public record Result(double repriseSeconds, double prometheusSeconds, double ratio, List<Trial> trials) {}

    public static void main(String[] args) throws Exception {
        boolean json = Figures.wantsJson(args, "alert");
        AGENT_LOG.setLevel(Level.SEVERE);
        System.err.printf("%d trials at once: about 100 s%n", TRIALS);
        HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        http.start();
        List<Trial> trials;
        try (Installation reprise = new Installation()) {
            trials = race(reprise, http);
        } finally {
            http.stop(0);
        }
        double ours = median(trials, Trial::repriseSeconds);
        double theirs = median(trials, Trial::prometheusSeconds);
        if (json) {
            Figures.printJson(new Result(ours, theirs, ours / theirs, trials));
            return;
        }
        System.out.printf("%-7s %9s %11s%n", "trial", "reprise", "prometheus");
        for (int i = 0; i < trials.size(); i++) {
            System.out.printf(
                    "%-7d %7.2f s %9.2f s%n", i + 1, trials.get(i).repriseSeconds, trials.get(i).prometheusSeconds);
        }
        System.out.printf("%-7s %7.2f s %9.2f s%n%-7s %9.2f%n", "median", ours, theirs, "ratio", ours / theirs);
    }

    private static List<Trial> race(Installation reprise, HttpServer http) throws Exception {
        String address = "127.0.0.1:" + http.getAddress().getPort();
        Inbox ours = new Inbox();
        Inbox theirs = new Inbox();
        http.createContext("/reprise", ours);
        http.createContext("/prometheus", theirs);
        reprise.api().apply("""
                receivers: {hook: {url: "http://%s/reprise"}}
                alerts: {retry-spike: {receivers: [hook]}}
                """.formatted(address));
        List<String> targets =
                IntStream.range(0, TRIALS).mapToObj("target-%02d"::formatted).toList();
        List<Route> routes = new ArrayList<>();
        for (String target : targets) {
            Route route = new Route(
                    target, reprise.agent("caller-of-" + target, target).target(target));
            routes.add(route);
            expose(route, http);
        }
        Thread traffic = new Thread(() -> Route.callUntilInterrupted(routes));
        traffic.start();
        try (PrometheusStack unused = new PrometheusStack(reprise.directory(), address, targets)) {
            awaitTwoScrapes(routes);
            routes.forEach(route -> route.startFailingAt(
                    System.nanoTime() + ThreadLocalRandom.current().nextLong(PrometheusStack.INTERVAL.toNanos())));
            List<Trial> trials = new ArrayList<>();
            for (Route route : routes) {
                trials.add(new Trial(delay(route, ours, "Reprise"), delay(route, theirs, "Alertmanager")));
            }
            return trials;
        } finally {
            traffic.interrupt();
        }
    }

    private static void expose(Route route, HttpServer http) {
        http.createContext("/metrics/" + route.target(), exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(route.scrape().getBytes(UTF_8));
            }
        });
    }

    /** From then on Prometheus has a rate for every route, and is not measured while it starts. */
    private static void awaitTwoScrapes(List<Route> routes) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (routes.stream().anyMatch(route -> route.scrapes() < 2)) {
            if (System.nanoTime() - deadline > 0) {
                throw new IOException("Prometheus is not scraping.");
            }
            Thread.sleep(100);
        }
    }

    private static double delay(Route route, Inbox inbox, String sender)
            throws IOException, InterruptedException, ExecutionException {
        try {
            return route.secondsFromStepTo(inbox.arrival(route.target()).get(PATIENCE.toSeconds(), TimeUnit.SECONDS));
        } catch (TimeoutException e) {
            throw new IOException(sender + " sent no alert on " + route.target() + ".", e);
        }
    }

    private static double median(List<Trial> trials, ToDoubleFunction<Trial> seconds) {
        return trials.stream().mapToDouble(seconds).sorted().toArray()[trials.size() / 2];
    }
}
