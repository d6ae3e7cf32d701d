package io.reprise.bench.alert;

import com.sun.net.httpserver.HttpServer;
import io.reprise.bench.Installation;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Five routes of real agents that are calm for ten seconds, and then fail. */
public final class Spikes {
    private static final int SPIKES = 5;
    private static final int PATIENCE_SECONDS = 45;

    /** Held here, or its level would be forgotten. */
    private static final Logger AGENT_LOG = Logger.getLogger("io.reprise");

    private Spikes() {}

    /** Seconds from each route's step to 50% failures until its webhook. The agents connect to {@code other}. */
    public static List<Double> seconds(Installation leader, Installation other) throws Exception {
        AGENT_LOG.setLevel(Level.SEVERE);
        HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        Inbox inbox = new Inbox();
        http.createContext("/", inbox);
        http.start();
        List<Route> routes = new ArrayList<>();
        Thread traffic = new Thread(() -> Route.callUntilInterrupted(routes));
        try {
            leader.api().apply("""
                    receivers: {hook: {url: "http://127.0.0.1:%d"}}
                    alerts: {retry-spike: {receivers: [hook]}}
                    """.formatted(http.getAddress().getPort()));
            for (int i = 0; i < SPIKES; i++) {
                String target = "spiking-" + i;
                routes.add(new Route(target, other.agent("caller-" + i, target).target(target)));
            }
            traffic.start();
            routes.forEach(route -> route.startFailingAt(System.nanoTime()
                    + TimeUnit.MILLISECONDS.toNanos(ThreadLocalRandom.current().nextLong(10_000, 11_000))));
            List<Double> seconds = new ArrayList<>();
            for (Route route : routes) {
                seconds.add(
                        route.secondsFromStepTo(inbox.arrival(route.target()).get(PATIENCE_SECONDS, TimeUnit.SECONDS)));
            }
            return seconds;
        } finally {
            traffic.interrupt();
            http.stop(0);
        }
    }
}
