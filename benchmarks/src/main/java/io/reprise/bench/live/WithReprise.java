package io.reprise.bench.live;

import io.reprise.Reprise;
import io.reprise.http.server.HttpServerFilter;
import io.reprise.launcher.LocalServer;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The packaged server, and an agent with its own stream in every process. Only layers and timeouts are set. */
final class WithReprise implements Strategy {
    private final Path disk = Files.createTempDirectory("reprise-storm-live");
    private final LocalServer server;
    private final List<Reprise> agents = new ArrayList<>();

    WithReprise() throws IOException, InterruptedException {
        server = LocalServer.start(
                Map.of("REPRISE_DATA_DIR", disk.resolve("data").toString(), "REPRISE_PORT", "0"), line -> {});
        for (Tier tier : Tier.CHAIN) {
            server.api()
                    .apply("services: {%s: {layer: %s, calls: {%s: {attemptTimeout: %dms}}}}"
                            .formatted(
                                    tier.service(),
                                    tier.layer(),
                                    tier.next(),
                                    tier.attemptTimeout().toMillis()));
        }
    }

    @Override
    public Member join(Tier tier, HttpClient client) throws IOException, InterruptedException {
        Reprise agent = Reprise.builder()
                .service(tier.service())
                .server(server.url())
                .token(server.api().agentToken(tier.service()))
                .cacheDirectory(disk.resolve("cache"))
                .build();
        agents.add(agent);
        HttpClient wrapped = agent.target(tier.next()).wrap(client);
        if (!agent.awaitPolicies(Duration.ofSeconds(30))) {
            throw new IOException("An agent got no policies: " + agent.status());
        }
        return new Member(
                List.of(new HttpServerFilter(agent)),
                url -> wrapped.sendAsync(HttpRequest.newBuilder(url).build(), BodyHandlers.discarding()));
    }

    @Override
    public void close() throws IOException {
        agents.forEach(Reprise::close);
        server.close();
        try (Stream<Path> files = Files.walk(disk)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
