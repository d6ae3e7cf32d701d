package io.reprise.bench.adapters;

import com.sun.net.httpserver.HttpServer;
import io.reprise.Reprise;
import io.reprise.jdbc.RepriseJdbc;
import io.reprise.okhttp.RepriseOkHttp;
import io.reprise.policy.Backoff;
import io.reprise.spring.rest.RepriseRestClients;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.h2.jdbcx.JdbcDataSource;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.web.client.RestClient;

/** Uses the agent in each way on a virtual thread of that name, and prints the names of those that blocked pinned. */
final class OnVirtualThreads {
    private static final AtomicInteger ATTEMPTS = new AtomicInteger();

    private OnVirtualThreads() {}

    public static void main(String[] args) throws Exception {
        Path disk = Path.of(args[0]);
        try (Recording recording = new Recording()) {
            Map<String, Callable<?>> uses = uses(disk);
            // Loading classes pins in any library, so it is done first.
            for (Callable<?> use : uses.values()) {
                use.call();
            }
            recording
                    .enable("jdk.VirtualThreadPinned")
                    .withThreshold(Duration.ZERO)
                    .withStackTrace();
            recording.start();
            for (Map.Entry<String, Callable<?>> use : uses.entrySet()) {
                FutureTask<?> task = new FutureTask<>(use.getValue());
                Runnable named = () -> {
                    Thread.currentThread().setName(use.getKey());
                    task.run();
                };
                Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, named);
                task.get();
            }
            recording.dump(disk.resolve("pins.jfr"));
            for (RecordedEvent pin : RecordingFile.readAllEvents(disk.resolve("pins.jfr"))) {
                // Waiting a moment to enter a monitor, or for a class to be set up, is not blocking inside one.
                if (!pin.getString("blockingOperation").startsWith("Contended")
                        && !pin.getString("pinnedReason").startsWith("Waited for initialization")) {
                    System.out.println("pinned: " + pin.getThread().getJavaName() + "\n" + pin);
                }
            }
        } catch (Exception e) {
            e.printStackTrace(System.out);
            System.exit(1);
        }
        System.exit(0);
    }

    private static boolean fails() {
        return ATTEMPTS.incrementAndGet() % 2 == 1;
    }

    private static String flaky() throws ConnectException {
        if (fails()) {
            throw new ConnectException();
        }
        return "in stock";
    }

    private static Map<String, Callable<?>> uses(Path disk) throws Exception {
        Backoff pause = Backoff.fixed(Duration.ofMillis(20));
        Reprise reprise = Reprise.builder()
                .service("orders")
                .policy("inventory", policy -> policy.backoff(pause))
                .policy(
                        "localhost",
                        policy -> policy.backoff(pause)
                                .attemptTimeout(Duration.ofSeconds(30))
                                .retryWindow(Duration.ofMinutes(1)))
                .transactions("db", policy -> policy.backoff(pause).retryWindow(Duration.ofMinutes(1)))
                .build();
        Map<String, Callable<?>> retried = new LinkedHashMap<>();
        retried.put("call", () -> reprise.target("inventory").call(OnVirtualThreads::flaky));
        retried.put(
                "callAsync",
                () -> reprise.target("inventory")
                        .callAsync(() -> CompletableFuture.completedFuture(flaky()))
                        .get());
        addHttpClients(reprise, retried);
        JdbcDataSource h2 = new JdbcDataSource();
        h2.setURL("jdbc:h2:mem:pins;DB_CLOSE_DELAY=-1");
        DataSource db = RepriseJdbc.wrap(reprise, "db", h2);
        retried.put(
                "transaction",
                () -> RepriseJdbc.transaction(db, connection -> {
                    if (fails()) {
                        throw new SQLException("A deadlock", "40001");
                    }
                    return connection.getAutoCommit();
                }));

        Map<String, Callable<?>> uses = new LinkedHashMap<>();
        retried.forEach((name, call) -> uses.put(name, () -> {
            ATTEMPTS.set(0);
            call.call();
            if (ATTEMPTS.get() != 2) {
                throw new IllegalStateException(name + " made " + ATTEMPTS + " attempts");
            }
            return null;
        }));
        for (String name : Cases.names()) {
            uses.put("stubbed " + name, Cases.named(name).reprise(reprise));
        }
        uses.put("start and stop", () -> startAndStop(disk));
        uses.put("control", OnVirtualThreads::sleepInMonitor);
        return uses;
    }

    private static void addHttpClients(Reprise reprise, Map<String, Callable<?>> uses) throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(fails() ? 503 : 200, -1);
            exchange.close();
        });
        server.start();
        URI url = URI.create("http://localhost:" + server.getAddress().getPort());

        HttpClient jdk = reprise.wrap(HttpClient.newHttpClient());
        uses.put("JDK client", () -> jdk.send(HttpRequest.newBuilder(url).build(), BodyHandlers.ofString()));
        okhttp3.Call.Factory ok = RepriseOkHttp.wrap(reprise, new OkHttpClient());
        uses.put("OkHttp", () -> {
            try (Response response = ok.newCall(
                            new Request.Builder().url(url.toString()).build())
                    .execute()) {
                return response.code();
            }
        });
        RestClient rest = new RepriseRestClients(reprise)
                .wrap(RestClient.builder()
                        .requestFactory(new JdkClientHttpRequestFactory())
                        .build());
        uses.put("RestClient", () -> rest.get().uri(url).retrieve().toBodilessEntity());
    }

    /** Against a server that never answers, so that each step has to wait. */
    private static boolean startAndStop(Path disk) throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
                Reprise linked = Reprise.builder()
                        .service("orders")
                        .server("http://localhost:" + silent.getLocalPort())
                        .token("t")
                        .cacheDirectory(disk)
                        .build()) {
            linked.target("inventory").call(() -> "in stock");
            return linked.awaitPolicies(Duration.ofMillis(50));
        }
    }

    private static synchronized boolean sleepInMonitor() throws InterruptedException {
        Thread.sleep(20);
        return true;
    }
}
