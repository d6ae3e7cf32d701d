package io.reprise.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.reprise.launcher.LocalServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.logging.FileHandler;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** Runs the server and the shop until either is stopped. */
public final class Demo {
    private static final ScheduledExecutorService TIMER = Executors.newSingleThreadScheduledExecutor();
    private static final int MOST_LOG_BYTES = 5_000_000;

    private static volatile boolean stopping;

    private Demo() {}

    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stopping = true));
        String problem;
        try {
            problem = args.length == 0 ? run() : "The demo takes no arguments. docs/demo.md lists its variables.";
        } catch (Exception e) {
            problem = Objects.requireNonNullElse(e.getMessage(), e.toString());
        }
        if (!stopping) {
            System.err.println(problem);
            System.exit(1);
        }
    }

    /** Returns only if the server ends, with a line to say so. */
    private static String run() throws Exception {
        // Otherwise the JDK's server holds each small answer back for 40 ms.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.getProperties().putIfAbsent("reprise.server.jar", "server/app/target/quarkus-app/quarkus-run.jar");
        LogManager.getLogManager().reset();

        Map<String, String> settings = serverSettings();
        Path data = Path.of(settings.computeIfAbsent("REPRISE_DATA_DIR", name -> "data/demo"));
        LocalServer process = LocalServer.start(settings, Logger.getLogger("server")::info);
        Path log = logTo(data.resolve("demo.log"));

        ControlPlane server = new ControlPlane(process, data);
        Inbox inbox = new Inbox();
        server.setUp(serveInSecret(inbox));
        Shop shop = new Shop(server);
        Protection protection = new Protection(shop, server);
        protection.start();
        shop.awaitPolicies();
        Shoppers shoppers = new Shoppers(shop);
        shoppers.start();

        System.out.printf(
                """
                The demo shop is open: edge > orders > payments and inventory > a database.

                  Sign in:   %s
                  Controls:  %s
                  Log:       %s

                Switch the fault on from the controls and watch Reprise react. Ctrl-C stops everything.
                """,
                server.signInLink(),
                serveInSecret(
                        new ControlPage(server, shop, shoppers, protection, new SearchCanaries(process.api()), inbox)),
                log);
        return "The server ended with exit code " + process.process().waitFor() + ", so the demo has too. See " + log;
    }

    /** Not the database's settings: the shop stays out of a real installation. */
    private static Map<String, String> serverSettings() {
        Map<String, String> settings = new HashMap<>(System.getenv());
        settings.keySet().retainAll(Set.of("REPRISE_HOST", "REPRISE_PORT", "REPRISE_DATA_DIR", "REPRISE_ADMIN_TOKEN"));
        settings.values().removeIf(String::isBlank);
        return settings;
    }

    /** Only someone who has seen the address can use it: not another user of the machine, nor another web site. */
    private static URI serveInSecret(Http.Handler handler) throws IOException {
        return Http.url(Http.serve("/" + UUID.randomUUID() + "/", handler));
    }

    /** The agents log their retries, which would scroll the links out of sight. */
    private static Path logTo(Path file) throws IOException {
        System.setProperty("java.util.logging.SimpleFormatter.format", "%1$tT %3$s %5$s%6$s%n");
        FileHandler handler = new FileHandler(file.toString().replace("%", "%%"), MOST_LOG_BYTES, 1);
        handler.setFormatter(new SimpleFormatter());
        Logger.getLogger("").addHandler(handler);
        return file;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the process ends.
    static void every(Duration period, Runnable task) {
        TIMER.scheduleAtFixedRate(task, 0, period.toMillis(), TimeUnit.MILLISECONDS);
    }

    static String resource(String name) throws IOException {
        try (InputStream in = Demo.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
