package io.reprise.server.policy.exporting;

import static java.util.Objects.requireNonNull;

import io.reprise.policy.Layer;
import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.model.Words;
import io.reprise.server.policy.resolve.Snapshots;
import io.reprise.snapshot.Declaration;
import io.reprise.snapshot.Route;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes one service's routes for another system, which then never repeats a call that an agent would not. */
public final class Exporter {
    private final Catalog catalog;
    private final String service;
    private final Map<String, Route> routes;
    private final Set<String> notes = new LinkedHashSet<>();

    /** Takes the route to one target, or if that is null all of the service's written and discovered routes. */
    public Exporter(Catalog catalog, Declarations declarations, String service, @Nullable String target) {
        this.catalog = catalog;
        this.service = service;
        List<Declaration> targets = new ArrayList<>(declarations.targetsOf(service));
        if (target != null) {
            targets.add(new Declaration(target, null));
        }
        routes = new TreeMap<>(Snapshots.pick(catalog, service, declarations.layerOf(service), targets, List.of())
                .routes());
        if (target != null) {
            routes.keySet().retainAll(Set.of(target));
        }
        for (String each : List.copyOf(routes.keySet())) {
            Layer layer = requireNonNull(routes.get(each)).layer();
            if (layer == Layer.DATABASE || layer == Layer.BACKGROUND) {
                routes.remove(each);
                notes.add(each + " is left out: it is in the " + Words.of(layer) + " layer.");
            }
        }
        if (routes.isEmpty()) {
            throw new NotExportableException(
                    service + " has no route to " + (target == null ? "another service" : target + " as a service")
                            + ", so there is nothing to export.");
        }
    }

    /** A service config, for a channel that has no agent. */
    public Exported grpc() {
        return finish(new GrpcWriter(notes).write(routes));
    }

    /** VirtualServices. Where the service has an agent, they turn the mesh's retries off on the routes it enforces. */
    public Exported istio(boolean hasAgent) {
        return finish(new IstioWriter(catalog, service, hasAgent, notes).write(routes));
    }

    private Exported finish(String document) {
        return new Exported(document, List.copyOf(notes));
    }
}
