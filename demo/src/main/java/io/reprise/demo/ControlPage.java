package io.reprise.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The page with the demo's switches, and the endpoints behind it. */
record ControlPage(
        ControlPlane server, Shop shop, Shoppers shoppers, Protection protection, SearchCanaries canaries, Inbox inbox)
        implements Http.Handler {
    private static final ObjectMapper JSON = new ObjectMapper();

    @Override
    public void handle(HttpExchange exchange) throws Exception {
        exchange.getResponseHeaders()
                .set("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'");
        exchange.getResponseHeaders().set("Referrer-Policy", "no-referrer");
        exchange.getResponseHeaders().set("Cache-Control", "no-store");
        try {
            route(exchange);
        } catch (IOException e) {
            send(exchange, 502, "text/plain", e.getMessage() + "\n");
        }
    }

    private void route(HttpExchange exchange) throws Exception {
        String home = exchange.getHttpContext().getPath();
        String path = exchange.getRequestURI().getPath().substring(home.length());
        switch (exchange.getRequestMethod() + " " + path) {
            case "GET " -> send(exchange, 200, "text/html", Demo.resource("control.html"));
            case "GET control.css" -> send(exchange, 200, "text/css", Demo.resource(path));
            case "GET control.js" -> send(exchange, 200, "text/javascript", Demo.resource(path));
            case "GET status" -> sendJson(exchange, 200, status());
            case "POST probe" -> sendJson(exchange, 200, shop.probe.run());
            case "POST fault/on", "POST fault/off" -> {
                shop.inventory.fault.set(path.equals("fault/on"));
                redirect(exchange, home, status());
            }
            case "POST protection/full", "POST protection/caps" -> {
                protection.setFull(path.equals("protection/full"));
                redirect(exchange, home, status());
            }
            case "POST canary/harmful" -> {
                canaries.startHarmful();
                redirect(exchange, home, status());
            }
            case "POST canary/harmless" -> {
                canaries.startHarmless();
                redirect(exchange, home, status());
            }
            case "POST sign-in" -> {
                String link = server.signInLink();
                redirect(exchange, link, Map.of("link", link));
            }
            default ->
                send(
                        exchange,
                        404,
                        "text/plain",
                        "GET status, or POST fault/on, fault/off, protection/full, protection/caps, canary/harmful,"
                                + " canary/harmless, probe or sign-in.\n");
        }
    }

    private Status status() throws IOException, InterruptedException {
        return new Status(
                shop.inventory.fault.get() ? "on" : "off",
                protection.isFull() ? "full" : "caps",
                shoppers.reading(),
                canaries.latest(),
                inbox.newestFirst());
    }

    /** A browser follows the redirect, and curl prints the body. */
    private static void redirect(HttpExchange exchange, String location, Object body) throws IOException {
        exchange.getResponseHeaders().set("Location", location);
        sendJson(exchange, 303, body);
    }

    private static void sendJson(HttpExchange exchange, int status, Object body) throws IOException {
        send(exchange, status, "application/json", JSON.writeValueAsString(body) + "\n");
    }

    private static void send(HttpExchange exchange, int status, String type, String text) throws IOException {
        byte[] body = text.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    record Status(
            String fault,
            String protection,
            Shoppers.@Nullable Reading traffic,
            SearchCanaries.@Nullable Progress canary,
            List<Inbox.Notification> notifications) {}
}
