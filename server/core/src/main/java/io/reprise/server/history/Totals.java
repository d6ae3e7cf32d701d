package io.reprise.server.history;

import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.SeriesId;
import io.reprise.telemetry.Counter;
import io.reprise.telemetry.Counts;
import java.util.HashMap;
import java.util.Map;

/** Everything counted in a period, added up. What had no traffic is absent. */
public final class Totals {
    private final Map<SeriesId, Counts> ofTargets = new HashMap<>();
    private final Map<SeriesId, Counts> ofServices = new HashMap<>();

    void add(SeriesId id, Counts counts) {
        (id.hasTarget() ? ofTargets : ofServices)
                .computeIfAbsent(id, first -> new Counts())
                .add(counts);
    }

    public Map<SeriesId, Counts> byOperation() {
        return ofTargets;
    }

    /** Adds the operations up anew each time. */
    public Map<RouteId, Counts> byRoute() {
        Map<RouteId, Counts> routes = new HashMap<>();
        ofTargets.forEach((id, counts) ->
                routes.computeIfAbsent(id.route(), first -> new Counts()).add(counts));
        return routes;
    }

    /** The requests that reached a service through an inbound filter. */
    public long requests(String service) {
        return get(SeriesId.inbound(service), Counter.CALLS);
    }

    /** The {@link #requests} that a proxy, or a gRPC client with no agent, had marked as its own retry. */
    public long proxyRetries(String service) {
        return get(SeriesId.inbound(service), Counter.RETRIES);
    }

    /** For how long some agent of the service was in touch. At zero, a route's absence says nothing of its calls. */
    public long secondsHeard(String service) {
        return get(SeriesId.heard(service), Counter.CALLS);
    }

    private long get(SeriesId id, Counter counter) {
        Counts counts = ofServices.get(id);
        return counts == null ? 0 : counts.get(counter);
    }
}
