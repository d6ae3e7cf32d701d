package io.reprise.server.policy;

import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Waiver;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Whose snapshots a change may have altered.
 *
 * @param services these callers'
 * @param targets those of everyone with a route to one of these
 */
public record Reach(boolean everyone, Set<String> services, Set<String> targets) {
    public static final Reach EVERYONE = new Reach(true, Set.of(), Set.of());

    public Reach {
        services = Set.copyOf(services);
        targets = Set.copyOf(targets);
    }

    /** The reach of the given entries' changes from one catalog to the next. */
    public static Reach between(Catalog before, Catalog after, Collection<EntryId> changed) {
        if (!before.directory().equals(after.directory())) {
            return EVERYONE;
        }
        Set<String> services = new HashSet<>();
        Set<String> targets = new HashSet<>();
        for (EntryId id : changed) {
            String name = id.name();
            switch (id.kind()) {
                case LAYER, TEMPLATE -> {
                    return EVERYONE;
                }
                case SERVICE -> {
                    services.add(name);
                    if (!before.service(name)
                            .seenByCallers()
                            .equals(after.service(name).seenByCallers())) {
                        targets.add(name);
                    }
                }
                case WAIVER -> {
                    for (Catalog each : List.of(before, after)) {
                        if (each.get(id) instanceof Waiver waiver) {
                            services.add(waiver.caller());
                        }
                    }
                }
                case ALERT, RECEIVER -> {}
            }
        }
        return new Reach(false, services, targets);
    }

    /** Whether an agent of a service, whose snapshot has routes to these targets, may need another. */
    public boolean affects(String service, Set<String> routed) {
        return everyone || services.contains(service) || targets.stream().anyMatch(routed::contains);
    }
}
