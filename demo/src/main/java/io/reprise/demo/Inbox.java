package io.reprise.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The demo's webhook receiver, which keeps its latest notifications. */
final class Inbox implements Http.Handler {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int MOST = 20;

    private final Deque<Notification> received = new ArrayDeque<>();

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        add(JSON.readTree(exchange.getRequestBody()).at("/alerts/0"));
        exchange.sendResponseHeaders(204, -1);
    }

    /** The first alert leads its incident, and carries the words for all of it. */
    private synchronized void add(JsonNode alert) {
        received.addFirst(new Notification(
                Instant.now().toString(),
                alert.path("status").asText(),
                alert.at("/labels/caller").asText(),
                alert.at("/labels/target").asText(),
                alert.at("/annotations/summary").asText()));
        if (received.size() > MOST) {
            received.removeLast();
        }
    }

    synchronized List<Notification> newestFirst() {
        return List.copyOf(received);
    }

    record Notification(String receivedAt, String status, String caller, String target, String summary) {}
}
