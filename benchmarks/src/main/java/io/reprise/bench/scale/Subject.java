package io.reprise.bench.scale;

import io.reprise.bench.Installation;
import io.reprise.bench.Processes;
import io.reprise.bench.telemetry.Estate;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Map;

/** The packaged server under test, with the policies of an {@link Estate}. */
final class Subject implements AutoCloseable {
    static final String HEAP = "-Xmx1g";

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** {@code JAVA_OPTS} can change its heap, or profile it. */
    final Installation installation = new Installation(
            Map.of("JDK_JAVA_OPTIONS", HEAP + " " + System.getenv().getOrDefault("JAVA_OPTS", "")));

    Subject(int services) throws IOException, InterruptedException {
        installation.api().apply(Estate.policyFile(services));
    }

    void connect(Crowd crowd) throws IOException, InterruptedException {
        crowd.connect(installation.server().url().getPort(), installation.api()::agentToken);
    }

    /** The whole answer, unparsed. */
    String get(String path) throws IOException, InterruptedException {
        HttpResponse<String> response = HTTP.send(
                HttpRequest.newBuilder(installation.server().url().resolve(path))
                        .timeout(Duration.ofMinutes(1))
                        .header(
                                "Authorization",
                                "Bearer " + installation.server().adminToken())
                        .build(),
                BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IOException(path + " answered " + response.statusCode() + ": " + response.body());
        }
        return response.body();
    }

    Duration cpu() {
        return installation.server().process().info().totalCpuDuration().orElseThrow();
    }

    long liveMegabytes() throws IOException, InterruptedException {
        return Math.round(
                Processes.liveMegabytes(installation.server().process().pid()));
    }

    @Override
    public void close() throws IOException {
        installation.close();
    }
}
