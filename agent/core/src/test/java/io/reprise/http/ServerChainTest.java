package io.reprise.http;

import static io.reprise.http.Peer.SILENCE;
import static io.reprise.http.Peer.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.Filter;
import com.sun.net.httpserver.HttpContext;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsServer;
import io.reprise.Reprise;
import io.reprise.chain.Chain;
import io.reprise.chain.Marks;
import io.reprise.http.server.HttpServerFilter;
import io.reprise.policy.Layer;
import io.reprise.policy.Policy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real services, each with its own agent and filter. */
class ServerChainTest extends ClientFixture {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final Reprise reprise = agent().build();
    private final HttpClient stock = reprise.target("stock").wrap(BARE);

    @Test
    void aPlainOutageCostsTheLeafThreeAttempts() throws Exception {
        Peer leaf = peer(status(503));

        HttpResponse<String> response =
                Way.SEND.send(BARE, HttpRequest.newBuilder(threeTiers(leaf, "GET", policy -> {})));

        assertThat(leaf.seen).hasSize(3);
        assertThat(response.statusCode()).isEqualTo(503);
        assertThat(response.headers().map().keySet()).noneMatch(Marks::isMark);
    }

    @Test
    void whenNoMarkComesUpTheMarksGoingDownBoundTheLeafAtSix() throws Exception {
        Peer leaf = peer(status(503));
        URI next = leaf.uri("/");
        for (Layer layer : List.of(Layer.SERVICE, Layer.SERVICE, Layer.GATEWAY)) {
            Reprise tier = agent().layer(layer).build();
            URI service = uri(serve(tier, relay(tier, next, "GET")));
            next = proxyThatDropsResponseHeaders(service).uri("/");
        }

        Way.SEND.send(BARE, HttpRequest.newBuilder(next));

        assertThat(leaf.seen).hasSize(6);
    }

    @Test
    void aLeafThatHangsGetsSixAttemptsAtMost() throws Exception {
        Peer leaf = peer(SILENCE);
        URI edge = threeTiers(leaf, "GET", policy -> policy.attemptTimeout(Duration.ofMillis(300)));

        assertThat(Way.SEND.send(BARE, HttpRequest.newBuilder(edge)).statusCode())
                .isEqualTo(503);

        assertThat(leaf.seen.size()).isBetween(1, 6);
    }

    @Test
    void anUnsafeWriteBelowStopsRetriesAbove() throws Exception {
        Peer leaf = peer(status(503));
        Way.SEND.send(BARE, HttpRequest.newBuilder(threeTiers(leaf, "POST", policy -> {})));
        assertThat(leaf.seen).hasSize(1);
    }

    @Test
    void aGatewayIgnoresAndStripsMarksOnItsOuterSide() throws Exception {
        Reprise gateway = agent().layer(Layer.GATEWAY).build();
        Peer leaf = peer(status(503));
        List<String> visible = new CopyOnWriteArrayList<>();
        HttpContext context = serve(gateway, exchange -> {
            visible.addAll(exchange.getRequestHeaders().keySet());
            exchange.getResponseHeaders().set("reprise-spent", "1");
            relay(gateway, leaf.uri("/"), "GET").handle(exchange);
        });

        var response =
                Way.SEND.send(BARE, to(context).header("Reprise-Retry", "1").header("Reprise-Timeout-Ms", "0"));

        assertThat(leaf.header("Reprise-Retry")).containsExactly(null, "1");
        assertThat(visible).isNotEmpty().noneMatch(Marks::isMark);
        assertThat(outcome(response)).isEqualTo("503");
    }

    @Test
    void anUncaughtExceptionLeavesAs503OnlyIfItWasRetryable() throws Exception {
        HttpRequest.Builder write = post(peer(status(200)).uri("/"));
        HttpRequest.Builder dropped = get(peer(Peer.DROP));

        assertThat(outcomeOf(exchange -> {
                    try (exchange) {
                        send(dropped);
                    }
                }))
                .isEqualTo("503 spent");
        assertThat(outcomeOf(exchange -> {
                    throw new IOException("a bug");
                }))
                .isEqualTo("500");
        assertThat(outcomeOf(exchange -> {
                    send(write);
                    throw new IllegalStateException("a bug after a write");
                }))
                .isEqualTo("500 spent");
    }

    @Test
    void aSuccessIsNeverMarkedAndAWriteIsNeverLeftUnanswered() throws Exception {
        HttpRequest.Builder write = post(peer(status(200)).uri("/"));
        assertThat(outcomeOf(exchange -> exchange.sendResponseHeaders(send(write), -1)))
                .isEqualTo("200");
        assertThat(outcomeOf(exchange -> {
                    send(write);
                    exchange.close();
                }))
                .isEqualTo("500 spent");
    }

    @Test
    void aHandlerMayAnswerLaterFromAnotherThread() throws Exception {
        ExecutorService pool = Chain.wrap(Executors.newSingleThreadExecutor());
        toClose.add(pool::shutdownNow);
        Peer leaf = peer(status(503));
        HttpContext context = serve(reprise, exchange -> {
            var unused = pool.submit(() -> {
                relay(reprise, leaf.uri("/"), "GET").handle(exchange);
                return null;
            });
        });

        assertThat(outcome(Way.SEND.send(BARE, to(context).header("Reprise-Retry", "1"))))
                .isEqualTo("503");
        assertThat(leaf.seen).hasSize(1);

        // The same two threads serve this request, and carry nothing over.
        assertThat(outcome(Way.SEND.send(BARE, to(context)))).isEqualTo("503 spent");
        assertThat(leaf.header("Reprise-Retry")).containsExactly("1", null, "1", "1");
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0})
    void theContextEndsWithTheResponse(int length) throws Exception {
        Peer leaf = peer(status(503));
        HttpContext context = serve(reprise, exchange -> {
            exchange.sendResponseHeaders(202, length);
            if (length == 0) {
                exchange.getResponseBody().close();
            }
            send(get(leaf));
        });

        Way.SEND.send(BARE, to(context).header("Reprise-Retry", "1").header("Reprise-Timeout-Ms", "0"));

        eventually(() -> leaf.seen.size() == 3);
    }

    @Test
    void tlsAndAuthenticationWorkAsWithoutTheFilter(@TempDir Path directory) throws Exception {
        SSLContext tls = selfSigned(directory.resolve("keys.p12"));
        HttpsServer server = HttpsServer.create(ANY_PORT, 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        Peer leaf = peer(status(503));
        List<String> served = new CopyOnWriteArrayList<>();
        HttpContext context = serve(server, reprise, exchange -> {
            served.add(exchange.getPrincipal().getUsername() + " "
                    + ((HttpsExchange) exchange).getSSLSession().isValid());
            relay(reprise, leaf.uri("/"), "GET").handle(exchange);
        });
        context.getFilters().add(Filter.beforeHandler("later", exchange -> served.add("filter")));
        context.setAuthenticator(new BasicAuthenticator("shop") {
            @Override
            public boolean checkCredentials(String user, String password) {
                return password.equals("right");
            }
        });
        HttpClient client = HttpClient.newBuilder().sslContext(tls).build();
        Function<String, HttpRequest.Builder> as = credentials -> to(context)
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));

        assertThat(Way.SEND.send(client, to(context)).headers().firstValue("WWW-Authenticate"))
                .isPresent();
        assertThat(outcome(Way.SEND.send(client, as.apply("user:wrong")))).isEqualTo("401");
        assertThat(outcome(Way.SEND.send(client, as.apply("user:right")))).isEqualTo("503 spent");
        assertThat(served).containsExactly("filter", "filter", "filter", "user true");
    }

    private Peer proxyThatDropsResponseHeaders(URI service) throws IOException {
        AtomicReference<Peer> proxy = new AtomicReference<>();
        proxy.set(peer(socket -> {
            List<String> marks = proxy.get().header(Marks.RETRY);
            String mark = Objects.requireNonNullElse(marks.get(marks.size() - 1), "0");
            status(send(BARE, HttpRequest.newBuilder(service).header(Marks.RETRY, mark)))
                    .to(socket);
        }));
        return proxy.get();
    }

    /** Gateway, service and service. Only the last uses {@code method}. */
    private URI threeTiers(Peer leaf, String method, Consumer<Policy.Builder> policy) throws IOException {
        URI next = leaf.uri("/");
        for (Layer layer : List.of(Layer.SERVICE, Layer.SERVICE, Layer.GATEWAY)) {
            Reprise tier = agent().layer(layer).policy("stock", policy).build();
            next = uri(serve(tier, relay(tier, next, next.equals(leaf.uri("/")) ? method : "GET")));
        }
        return next;
    }

    private static HttpHandler relay(Reprise tier, URI next, String method) {
        HttpClient client = tier.target("stock").wrap(BARE);
        HttpRequest.Builder request = HttpRequest.newBuilder(next).method(method, BodyPublishers.noBody());
        return exchange -> exchange.sendResponseHeaders(send(client, request), -1);
    }

    private int send(HttpRequest.Builder request) throws IOException {
        return send(stock, request);
    }

    private static int send(HttpClient client, HttpRequest.Builder request) throws IOException {
        try {
            return client.send(request.build(), BodyHandlers.discarding()).statusCode();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private String outcomeOf(HttpHandler handler) throws Exception {
        return outcome(Way.SEND.send(BARE, to(serve(reprise, handler))));
    }

    private static String outcome(HttpResponse<?> response) {
        return response.statusCode()
                + response.headers()
                        .firstValue(Marks.SPENT)
                        .map(set -> " spent")
                        .orElse("");
    }

    private HttpContext serve(Reprise agent, HttpHandler handler) throws IOException {
        return serve(HttpServer.create(ANY_PORT, 0), agent, handler);
    }

    private HttpContext serve(HttpServer server, Reprise agent, HttpHandler handler) {
        HttpContext context = server.createContext("/", handler);
        context.getFilters().add(new HttpServerFilter(agent));
        server.start();
        toClose.add(() -> server.stop(0));
        return context;
    }

    private static URI uri(HttpContext context) {
        HttpServer server = context.getServer();
        return URI.create((server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort() + "/");
    }

    private static HttpRequest.Builder to(HttpContext context) {
        return HttpRequest.newBuilder(uri(context));
    }

    private static SSLContext selfSigned(Path file) throws Exception {
        List<String> command = new ArrayList<>(
                List.of(System.getProperty("java.home") + "/bin/keytool", "-keystore", file.toString()));
        command.addAll(List.of(
                "-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass secret".split(" ", -1)));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), "secret".toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, "secret".toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return tls;
    }
}
