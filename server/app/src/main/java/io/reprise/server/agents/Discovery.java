package io.reprise.server.agents;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.reprise.policy.Layer;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.policy.Declarations;
import io.reprise.snapshot.Declaration;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The services and routes that agents have declared, the latest declaration winning. It is read from memory. */
@Singleton
public class Discovery implements Declarations {
    private static final int MOST_ROUTES = 50_000;

    private final DeclarationStore store;
    private final Map<String, Declared> services = new ConcurrentHashMap<>();
    private final Set<String> unsaved = ConcurrentHashMap.newKeySet();
    private int routes;

    Discovery(DeclarationStore store) {
        this.store = store;
    }

    synchronized void start(@Observes StartupEvent start, Loops loops) {
        services.putAll(store.load());
        routes = services.values().stream()
                .mapToInt(each -> each.targets().size())
                .sum();
        loops.every(Duration.ofSeconds(1), Loop.HOUSEKEEPING, "Saving discovered routes", this::save);
    }

    void stop(@Observes ShutdownEvent shutdown) {
        save();
    }

    public Set<String> services() {
        return Set.copyOf(services.keySet());
    }

    @Override
    public @Nullable Layer layerOf(String service) {
        return of(service).layer();
    }

    @Override
    public Collection<Declaration> targetsOf(String service) {
        return of(service).targets().values();
    }

    @Override
    public Set<Layer> layersDeclaredFor(String target) {
        return services.values().stream()
                .map(caller -> caller.targets().get(target))
                .filter(Objects::nonNull)
                .map(Declaration::layer)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    @Override
    public boolean knows(String service) {
        return services.containsKey(service)
                || services.values().stream()
                        .anyMatch(caller -> caller.targets().containsKey(service));
    }

    Declared of(String service) {
        return services.getOrDefault(service, Declared.NOTHING);
    }

    /** Takes in what an agent declares, and says whether that changed anything. */
    synchronized boolean learn(String service, Declared declared) {
        Declared known = of(service);
        int had = known.targets().size();
        Declared merged = declared.over(known, Math.min(Declared.MOST_TARGETS, had + MOST_ROUTES - routes));
        if (merged.equals(services.get(service))) {
            return false;
        }
        services.put(service, merged);
        routes += merged.targets().size() - had;
        unsaved.add(service);
        return true;
    }

    synchronized void forget(String service) {
        routes -= of(service).targets().size();
        services.remove(service);
        unsaved.add(service);
    }

    private void save() {
        List<String> batch = List.copyOf(unsaved);
        if (batch.isEmpty()) {
            return;
        }
        batch.forEach(unsaved::remove);
        try {
            store.save(batch, services::get);
        } catch (RuntimeException e) {
            unsaved.addAll(batch);
            throw e;
        }
    }
}
