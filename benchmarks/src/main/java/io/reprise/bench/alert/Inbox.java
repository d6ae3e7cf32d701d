package io.reprise.bench.alert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** A webhook that notes when it first hears that each target's alert is firing. Both systems send the same format. */
final class Inbox implements HttpHandler {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Map<String, CompletableFuture<Long>> arrivals = new ConcurrentHashMap<>();

    /** In {@link System#nanoTime()}. */
    CompletableFuture<Long> arrival(String target) {
        return arrivals.computeIfAbsent(target, unused -> new CompletableFuture<>());
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        long now = System.nanoTime();
        try (exchange) {
            for (JsonNode alert : JSON.readTree(exchange.getRequestBody()).path("alerts")) {
                if (alert.path("status").asText().equals("firing")) {
                    arrival(alert.at("/labels/target").asText()).complete(now);
                }
            }
            exchange.sendResponseHeaders(200, -1);
        }
    }
}
