package io.reprise.bench.live;

import com.sun.net.httpserver.Filter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;

/**
 * Gateway, a, b and leaf on loopback sockets. The processes of a tier share one address and a request lands on a random
 * one, as behind a load balancer, so a retry may reach another process than its first attempt did.
 */
final class LiveChain implements AutoCloseable {
    /** The path of calls that began during the fault, which every tier passes on. */
    static final String MEASURED = "/measured";

    private final List<HttpServer> servers = new ArrayList<>();
    private final ExecutorService threads = Executors.newFixedThreadPool(4);
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .executor(threads)
            .build();
    private final LongAdder errors = new LongAdder();
    private final LongAdder measuredAtLeaf = new LongAdder();
    private final Function<String, CompletableFuture<Integer>> gateway;
    private volatile double failureRate;

    LiveChain(Strategy strategy, int processesPerTier) throws IOException, InterruptedException {
        URI next = serve(this::leaf);
        for (int i = Tier.CHAIN.size() - 1; i > 0; i--) {
            List<Strategy.Member> members = join(strategy, Tier.CHAIN.get(i), processesPerTier);
            URI target = next;
            next = serve(exchange -> {
                Strategy.Member member = anyOf(members);
                new Filter.Chain(member.filters(), filtered -> forward(member, filtered, target)).doFilter(exchange);
            });
        }
        List<Strategy.Member> gateways = join(strategy, Tier.CHAIN.get(0), processesPerTier);
        URI first = next;
        gateway = path -> call(anyOf(gateways), first.resolve(path));
    }

    /** One user's call. It completes with the status that the gateway ends with. */
    CompletableFuture<Integer> call(String path) {
        return gateway.apply(path);
    }

    private CompletableFuture<Integer> call(Strategy.Member member, URI url) {
        return member.call().apply(url).handle((response, error) -> {
            errors.add(error != null && url.getPath().equals(MEASURED) ? 1 : 0);
            return error == null ? response.statusCode() : 503;
        });
    }

    void failAtLeaf(double rate) {
        failureRate = rate;
    }

    /** Calls at any tier that ended with no answer. The leaf always answers, so they mean the machine fell behind. */
    long errors() {
        return errors.sum();
    }

    long measuredAtLeaf() {
        return measuredAtLeaf.sum();
    }

    private List<Strategy.Member> join(Strategy strategy, Tier tier, int count)
            throws IOException, InterruptedException {
        List<Strategy.Member> members = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            members.add(strategy.join(tier, client));
        }
        return members;
    }

    private static Strategy.Member anyOf(List<Strategy.Member> members) {
        return members.get(ThreadLocalRandom.current().nextInt(members.size()));
    }

    private URI serve(HttpHandler handler) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1024);
        server.createContext("/", handler);
        server.start();
        servers.add(server);
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    private void leaf(HttpExchange exchange) {
        if (exchange.getRequestURI().getPath().equals(MEASURED)) {
            measuredAtLeaf.increment();
        }
        answer(exchange, ThreadLocalRandom.current().nextDouble() < failureRate ? 503 : 200);
    }

    private void forward(Strategy.Member member, HttpExchange exchange, URI next) {
        Future<?> unused = call(member, next.resolve(exchange.getRequestURI().getPath()))
                .thenAccept(status -> answer(exchange, status));
    }

    private static void answer(HttpExchange exchange, int status) {
        try (exchange) {
            // Left unread, even an empty body makes this server close the connection.
            exchange.getRequestBody().close();
            exchange.sendResponseHeaders(status, -1);
        } catch (IOException callerGaveUp) {
            // Its own timeout has counted the failure.
        }
    }

    @Override
    public void close() {
        servers.forEach(server -> server.stop(0));
        threads.shutdownNow();
    }
}
