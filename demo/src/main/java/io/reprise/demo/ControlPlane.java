package io.reprise.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.reprise.Reprise;
import io.reprise.RepriseBuilder;
import io.reprise.launcher.Api;
import io.reprise.launcher.LocalServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the demo asks of the Reprise server, all through its REST API. */
record ControlPlane(LocalServer server, Path dataDirectory) {
    private static final String TOKEN_NAME = "demo shop: ";
    private static final Set<String> SERVICES =
            Set.of("edge", "orders", "payments", "inventory", "inventory-db", "search");

    private Api api() {
        return server.api();
    }

    /** Policies edited in an earlier run are kept. The receiver's address is new each time. */
    void setUp(URI webhook) throws IOException, InterruptedException {
        api().apply("receivers: {demo: {type: webhook, url: '" + webhook + "'}}");
        if (stored(SERVICES).isEmpty()) {
            api().apply(Demo.resource("shop.yaml"));
        }
    }

    /** An agent for a service, with a new token in place of the last run's. */
    RepriseBuilder agent(String service) throws IOException, InterruptedException {
        for (JsonNode token : api().get("tokens")) {
            if (token.path("name").asText().equals(TOKEN_NAME + service)) {
                api().delete("tokens/" + token.path("id").asText());
            }
        }
        JsonNode issued =
                api().post("tokens", Map.of("name", TOKEN_NAME + service, "role", "agent", "service", service));
        return Reprise.builder()
                .service(service)
                .server(server.url())
                .token(issued.path("secret").asText())
                .cacheDirectory(dataDirectory.resolve("agents"));
    }

    /** It works once, within ten minutes. */
    String signInLink() throws IOException, InterruptedException {
        return server.url() + "/#/sign-in?code="
                + api().post("session/codes", Map.of()).path("code").asText();
    }

    /** Edits each target's {@code asTarget.brake}, and nothing else in its entry. */
    void switchBrake(Set<String> targets, boolean on) throws IOException, InterruptedException {
        for (JsonNode service : stored(targets)) {
            ObjectNode entry = (ObjectNode) service.required("entry");
            if (entry.at("/asTarget/brake").asText().equals("off") == on) {
                entry.withObjectProperty("asTarget").put("brake", on ? null : "off");
                api().put(
                                "policies/services/%s?revision=%s&comment=The+demo's+protection+switch"
                                        .formatted(service.path("name").asText(), service.path("revision")),
                                entry);
            }
        }
    }

    private List<JsonNode> stored(Set<String> names) throws IOException, InterruptedException {
        return api().get("policies/services")
                .valueStream()
                .filter(service -> names.contains(service.path("name").asText()))
                .toList();
    }
}
