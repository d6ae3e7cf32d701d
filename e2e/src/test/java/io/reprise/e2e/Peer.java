package io.reprise.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.reprise.Retrier;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An HTTP server on loopback that records the bodies it is sent and answers with a status the test sets. */
final class Peer implements AutoCloseable {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final List<String> received = new CopyOnWriteArrayList<>();
    final URI url;
    volatile int status;

    private final HttpServer server;

    Peer(int initialStatus) throws IOException {
        status = initialStatus;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            received.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });
        server.start();
        url = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    /** Makes one call through a retrier and returns how many requests arrived. */
    int attempts(Retrier retrier, String method, String path) throws Exception {
        int before = received.size();
        HttpRequest request = HttpRequest.newBuilder(url.resolve(path))
                .method(method, method.equals("GET") ? BodyPublishers.noBody() : BodyPublishers.ofString("{}"))
                .build();
        assertThat(retrier.wrap(CLIENT).send(request, BodyHandlers.discarding()).statusCode())
                .isEqualTo(status);
        return received.size() - before;
    }

    int attempts(Retrier retrier) throws Exception {
        return attempts(retrier, "GET", "/");
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
