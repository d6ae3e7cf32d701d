package io.reprise.launcher;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;

/** A few calls to a server's REST API. Paths are relative to {@code /api/v1/}, and a refusal is an exception. */
public final class Api {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final URI base;
    private final String token;

    Api(URI server, String token) {
        this.base = server.resolve("/api/v1/");
        this.token = token;
    }

    public JsonNode get(String path) throws IOException, InterruptedException {
        return send(request(path));
    }

    public JsonNode post(String path, Map<String, ?> body) throws IOException, InterruptedException {
        return post(path, "application/json", JSON.writeValueAsString(body));
    }

    public JsonNode put(String path, JsonNode body) throws IOException, InterruptedException {
        return send(
                request(path).header("Content-Type", "application/json").PUT(BodyPublishers.ofString(body.toString())));
    }

    /** Applies the text of a policy file, even over what was changed outside files. */
    public JsonNode apply(String policyFile) throws IOException, InterruptedException {
        return post("apply?overwrite=true", "application/yaml", policyFile);
    }

    /** Plans the text of a policy file. */
    public JsonNode plan(String policyFile) throws IOException, InterruptedException {
        return post("plan", "application/yaml", policyFile);
    }

    /** Makes a token for a service's agents and returns its secret. */
    public String agentToken(String service) throws IOException, InterruptedException {
        String name = service + " " + UUID.randomUUID().toString().substring(0, 8);
        return post("tokens", Map.of("name", name, "role", "agent", "service", service))
                .required("secret")
                .asText();
    }

    public void delete(String path) throws IOException, InterruptedException {
        send(request(path).DELETE());
    }

    public JsonNode post(String path, String type, String body) throws IOException, InterruptedException {
        return send(request(path).header("Content-Type", type).POST(BodyPublishers.ofString(body)));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(base.resolve(path))
                .timeout(Duration.ofSeconds(30))
                .header("Authorization", "Bearer " + token);
    }

    private static JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response = HTTP.send(request.build(), BodyHandlers.ofString());
        if (response.statusCode() >= 300) {
            throw new IOException(response.uri() + " answered " + response.statusCode() + ": " + response.body());
        }
        return JSON.readTree(response.body());
    }
}
