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
import java.util.HashMap;
import java.util.Map;

/** The packaged server under test, with the policies of an {@link Estate}. */
final class Subject implements AutoCloseable {
    /** {@code JAVA_OPTS} comes later on the command line, and so can change it. */
    static final Map<String, String> HEAP = Map.of("JDK_JAVA_OPTIONS", "-Xmx1g");

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final Installation installation;

    Subject(int services) throws IOException, InterruptedException {
        this(services, Map.of());
    }

    /** @param settings more {@code REPRISE_*} variables */
    Subject(int services, Map<String, String> settings) throws IOException, InterruptedException {
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(HEAP);
        installation = new Installation(all);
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

    /** The calls of the estate's services that it has counted. In a cluster only the leader says. */
    long callsCounted() throws IOException, InterruptedException {
        return get("/q/metrics")
                .lines()
                .filter(line -> line.startsWith("reprise_calls_total{caller=\"service-"))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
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
