package io.reprise.snapshot;

import io.reprise.policy.Layer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything one agent needs to enforce its service's policies with the server away.
 *
 * @param layer the service's own layer
 * @param layerStored whether {@code layer} is stored on the server, and so wins over what code declares
 * @param routes by target: the service's written routes, and those its agents have announced
 * @param fallbacks by governing layer: the route to any target that has no entry
 * @param entries the targets that have an entry; a fallback would be wrong for them
 * @param hosts by lower-case host name, optionally with {@code :port}: the target it means
 */
public record Snapshot(
        String service,
        Layer layer,
        boolean layerStored,
        Map<String, Route> routes,
        Map<Layer, Route> fallbacks,
        Set<String> entries,
        Map<String, String> hosts,
        List<Pause> pauses) {

    public Snapshot {
        routes = Map.copyOf(routes);
        fallbacks = Map.copyOf(fallbacks);
        entries = Set.copyOf(entries);
        hosts = Map.copyOf(hosts);
        pauses = List.copyOf(pauses);
    }

    /** The target that a lower-case host name means: the one that lists it, or else the host's own name. */
    public String targetAt(String host, int port) {
        String listed = hosts.get(host + ":" + port);
        return listed != null ? listed : hosts.getOrDefault(host, host);
    }

    /**
     * The route to a target, or null if its policy is not known yet.
     *
     * @param declared the target's layer as code declares it
     */
    public @Nullable Route routeTo(String target, @Nullable Layer declared) {
        Layer governing = Layer.governing(layer, declared);
        Route route = routes.get(target);
        if (route == null) {
            return entries.contains(target) ? null : fallbacks.get(governing);
        }
        // Resolved before the server heard of the declaration, it could retry a database.
        boolean outdated = declared != null && !route.layerStored() && route.layer() != governing;
        return outdated ? null : route;
    }
}
