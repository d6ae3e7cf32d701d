package io.reprise.demo;

import com.sun.net.httpserver.HttpContext;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.util.concurrent.Executors;

/** The JDK's HTTP server and client, as the demo uses them. */
final class Http {
    private Http() {}

    static HttpClient client() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }

    /** Starts a server on a free loopback port. */
    static HttpContext serve(String path, Handler handler) throws IOException {
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 200);
        server.setExecutor(Executors.newCachedThreadPool());
        HttpContext context = server.createContext(path, exchange -> {
            try (exchange) {
                handler.handle(exchange);
            } catch (Exception e) {
                throw new IOException(e);
            }
        });
        server.start();
        return context;
    }

    static URI url(HttpContext context) {
        return URI.create("http://127.0.0.1:" + context.getServer().getAddress().getPort() + context.getPath());
    }

    interface Handler {
        void handle(HttpExchange exchange) throws Exception;
    }
}
