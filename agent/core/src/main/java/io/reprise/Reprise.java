package io.reprise;

import io.reprise.call.LinkStatus;
import io.reprise.chain.Inbound;
import io.reprise.engine.Engine;
import io.reprise.http.HttpCall;
import io.reprise.http.client.RetryingHttpClient;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The agent: one per application.
 *
 * <pre>{@code
 * Reprise reprise = Reprise.builder().service("orders").server(url).token(token).build();
 * Stock stock = reprise.target("inventory").call(() -> client.stock(sku));
 * }</pre>
 */
public final class Reprise implements AutoCloseable {
    private final Engine engine;

    Reprise(Engine engine) {
        this.engine = engine;
    }

    public static RepriseBuilder builder() {
        return new RepriseBuilder();
    }

    /** Makes calls to the service of this name. */
    public Retrier target(String name) {
        return new Retrier(engine.target(name).lane(), engine.settings().time());
    }

    /** A client whose every request is a call to the service that lists its host, or else to the host by name. */
    public HttpClient wrap(HttpClient client) {
        return new RetryingHttpClient(client, engine.settings().time(), uri -> HttpCall.routeTo(engine, uri));
    }

    /**
     * Begins an inbound request on a transport that has no filter.
     *
     * @param header looks a request header up by name, ignoring case; null if it is absent
     */
    public Inbound inbound(Function<String, @Nullable String> header) {
        return engine.inbound(header);
    }

    /**
     * Waits until every target named so far has its policy. Policies saved on disk count once the server has proved
     * unreachable or the time is up. Nothing else ever waits for the server.
     *
     * @return whether they all have one
     */
    public boolean awaitPolicies(Duration timeout) throws InterruptedException {
        return engine.awaitPolicies(timeout);
    }

    /** Whether the agent is connected, and how stale its policies may be. */
    public LinkStatus status() {
        return engine.status();
    }

    /** For adapters. */
    public Engine engine() {
        return engine;
    }

    /** Sends the last telemetry and disconnects. Calls still work afterwards, under the policies they had. */
    @Override
    public void close() {
        engine.close();
    }
}
