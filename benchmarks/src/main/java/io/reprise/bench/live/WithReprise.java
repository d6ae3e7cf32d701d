package io.reprise.bench.live;

import io.reprise.Reprise;
import io.reprise.bench.Installation;
import io.reprise.http.server.HttpServerFilter;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;

/** The packaged server, and an agent with its own stream in every process. Only layers and timeouts are set. */
final class WithReprise implements Strategy {
    private final Installation server = new Installation();

    WithReprise() throws IOException, InterruptedException {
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
        Reprise agent = server.agent(tier.service(), tier.next());
        HttpClient wrapped = agent.target(tier.next()).wrap(client);
        return new Member(
                List.of(new HttpServerFilter(agent)),
                url -> wrapped.sendAsync(HttpRequest.newBuilder(url).build(), BodyHandlers.discarding()));
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
