package io.reprise.bench.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A webhook that notes the id of every message that says a target's alert is firing. */
final class Pager implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Map<String, List<String>> idsByTarget = new ConcurrentHashMap<>();
    private final Set<String> toLeaveUnanswered = ConcurrentHashMap.newKeySet();

    Pager() throws IOException {
        server.createContext("/", this::receive);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    }

    List<String> ids(String target) {
        return idsByTarget.computeIfAbsent(target, first -> new CopyOnWriteArrayList<>());
    }

    /** So that its sender can be killed in the middle of the delivery. */
    void leaveFirstUnanswered(String target) {
        toLeaveUnanswered.add(target);
    }

    private void receive(HttpExchange exchange) throws IOException {
        JsonNode message = JSON.readTree(exchange.getRequestBody());
        if (message.path("status").asText().equals("firing")) {
            Set<String> targets = Set.copyOf(message.path("alerts").findValuesAsText("target"));
            targets.forEach(
                    target -> ids(target).add(exchange.getRequestHeaders().getFirst("webhook-id")));
            if (toLeaveUnanswered.removeAll(targets)) {
                return;
            }
        }
        exchange.sendResponseHeaders(200, -1);
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
