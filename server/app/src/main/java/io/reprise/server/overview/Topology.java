package io.reprise.server.overview;

import io.reprise.policy.Layer;
import io.reprise.server.agents.Discovery;
import io.reprise.server.policy.Catalog;
import io.reprise.server.traffic.RouteId;
import io.reprise.server.traffic.Traffic;
import io.reprise.snapshot.Declaration;
import io.reprise.telemetry.Sample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Who calls whom at one moment: every route that is written, declared by an agent or has recent traffic. */
final class Topology {
    private final Set<String> discovered;
    private final Set<String> services = new HashSet<>();
    private final List<RouteId> routes = new ArrayList<>();
    private final Map<String, Layer> layers = new HashMap<>();

    Topology(Catalog catalog, Discovery discovery, Traffic traffic) {
        discovered = discovery.services();
        Set<String> callers = new TreeSet<>(discovered);
        callers.addAll(catalog.services().keySet());
        for (String caller : callers) {
            Set<String> targets =
                    new TreeSet<>(catalog.service(caller).allCalls().keySet());
            for (Declaration declared : discovery.targetsOf(caller)) {
                targets.add(declared.target());
                place(declared.target(), declared.layer());
            }
            targets.addAll(traffic.targets(caller));
            targets.forEach(target -> routes.add(new RouteId(caller, target)));
            services.addAll(targets);
        }
        services.addAll(callers);
        services.remove(Sample.OVERFLOW);
        // A stored layer wins over a service's own word, and that over its callers'. An editor's yields to a stricter.
        discovered.forEach(name -> place(name, discovery.layerOf(name)));
        catalog.services().forEach((name, entry) -> {
            Layer declared = layers.get(name);
            boolean stricter = declared == Layer.GATEWAY || declared == Layer.DATABASE;
            if (!stricter || !catalog.hasEditorsLayer(name)) {
                place(name, entry.layer());
            }
        });
    }

    private void place(String service, @Nullable Layer layer) {
        if (layer != null) {
            layers.put(service, layer);
        }
    }

    /** By name. */
    List<String> services() {
        return services.stream().sorted().toList();
    }

    /** By caller, then target. */
    List<RouteId> routes() {
        return routes;
    }

    boolean has(String service) {
        return services.contains(service);
    }

    boolean isDiscovered(String service) {
        return discovered.contains(service);
    }

    @Nullable
    Layer layerOf(String service) {
        return layers.get(service);
    }
}
