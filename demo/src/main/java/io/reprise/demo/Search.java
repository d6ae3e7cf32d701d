package io.reprise.demo;

import io.reprise.Reprise;
import io.reprise.RepriseBuilder;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** A service with several instances, each with its own agent, so that some can try a canary. */
final class Search {
    private static final int INSTANCES = 4;
    private static final double BLIPS = 0.06;

    final List<Reprise> agents = new ArrayList<>();

    private final List<HttpClient> clients = new ArrayList<>();
    private final HttpRequest query;

    Search(RepriseBuilder agent) throws IOException {
        query = HttpRequest.newBuilder(Http.url(Http.serve(
                        "/",
                        index -> index.sendResponseHeaders(
                                ThreadLocalRandom.current().nextDouble() < BLIPS ? 503 : 200, -1))))
                .build();
        HttpClient plain = Http.client();
        for (int instance = 0; instance < INSTANCES; instance++) {
            Reprise reprise = agent.build();
            agents.add(reprise);
            clients.add(reprise.target("search-index").wrap(plain));
        }
    }

    /** Any instance asks the index, as behind a load balancer. */
    void find() {
        try {
            clients.get(ThreadLocalRandom.current().nextInt(INSTANCES)).send(query, BodyHandlers.discarding());
        } catch (IOException | InterruptedException unanswered) {
            // Its agent has counted it, and nothing else here does.
        }
    }
}
