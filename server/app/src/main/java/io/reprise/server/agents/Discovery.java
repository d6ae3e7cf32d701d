package io.reprise.server.agents;

import com.google.common.collect.Sets;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.reprise.policy.Layer;
import io.reprise.server.cluster.SharedState;
import io.reprise.server.cluster.Topic;
import io.reprise.server.loop.Loop;
import io.reprise.server.loop.Loops;
import io.reprise.server.policy.Declarations;
import io.reprise.snapshot.Declaration;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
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
    private final SharedState shared;
    private final Event<Reread> reread;
    private final Map<String, Declared> services = new ConcurrentHashMap<>();

    /** What this node has learnt or forgotten since it last saved. It is laid over what other nodes store. */
    private final Map<String, Unsaved> unsaved = new HashMap<>();

    private int routes;

    Discovery(DeclarationStore store, SharedState shared, Event<Reread> reread) {
        this.shared = shared;
        this.reread = reread;
        this.store = store;
    }

    /** Fired when what is stored of a service has been changed by another node. */
    record Reread(String service) {}

    void start(@Observes StartupEvent start, Loops loops) {
        shared.follow(Topic.DISCOVERY, afresh -> adopt(store.load()));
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
        Unsaved earlier = unsaved.getOrDefault(service, new Unsaved(false, Declared.NOTHING));
        unsaved.put(
                service,
                new Unsaved(earlier.forgotten(), merged.beyond(known).over(earlier.learnt(), Integer.MAX_VALUE)));
        return true;
    }

    /** The same, but what is known wins. Or two nodes whose agents disagree would correct each other for ever. */
    synchronized void fillIn(String service, Declared declared) {
        Declared known = services.get(service);
        learn(service, known == null ? declared : known.over(declared, Integer.MAX_VALUE));
    }

    synchronized void forget(String service) {
        routes -= of(service).targets().size();
        services.remove(service);
        unsaved.put(service, new Unsaved(true, Declared.NOTHING));
    }

    private synchronized void adopt(Map<String, Declared> stored) {
        for (String service : Sets.union(services(), stored.keySet())) {
            Unsaved own = unsaved.get(service);
            Declared all = stored.get(service);
            if (own != null && own.forgotten()) {
                continue;
            }
            if (own != null) {
                all = own.learnt().over(all == null ? Declared.NOTHING : all, Declared.MOST_TARGETS);
            }
            if (!Objects.equals(all, all == null ? services.remove(service) : services.put(service, all))) {
                reread.fire(new Reread(service));
            }
        }
        routes = services.values().stream()
                .mapToInt(each -> each.targets().size())
                .sum();
    }

    private void save() {
        Map<String, Unsaved> batch;
        synchronized (this) {
            batch = Map.copyOf(unsaved);
        }
        if (batch.isEmpty()) {
            shared.catchUp(Topic.DISCOVERY);
            return;
        }
        shared.change(
                Topic.DISCOVERY,
                () -> {
                    store.save(List.copyOf(batch.keySet()), services::get);
                    return batch;
                },
                this::saved);
    }

    private synchronized void saved(Map<String, Unsaved> batch) {
        batch.forEach(unsaved::remove);
    }

    private record Unsaved(boolean forgotten, Declared learnt) {}
}
